import {
  type Controls,
  DataError,
  type Given,
  type LanguageModel,
  option,
  OptionError,
  resolveOptions,
  type Source,
} from "@woodchuck/core";
import { InterpolatedModel } from "./interpolated-model";
import { batchesOf, sentenceIds } from "./passages";

export const interpolationOptions = {
  weight: /* @__PURE__ */ option.number(undefined, "the share of the first model (default: 0.5)", { max: 1 }),
};

export interface InterpolationOptions extends Given<typeof interpolationOptions>, Controls {
  /** Held-out text. The weight is the one that gives it the lowest perplexity. */
  dev?: Source<string>;
}

/** Halvings of the range of weights, which leave it under a millionth. */
const BISECTIONS = 20;

/** Mixes two models that have the same tokens, in any order. */
export async function interpolateModels(
  first: LanguageModel,
  second: LanguageModel,
  { dev, onProgress, signal, ...given }: InterpolationOptions = {},
): Promise<InterpolatedModel> {
  const { weight } = resolveOptions(interpolationOptions, given);
  if (weight !== undefined && dev !== undefined) throw new OptionError("give `weight` or `dev`, not both");
  if (!first.normalized || !second.normalized)
    throw new OptionError(
      "the scores of stupid backoff are not probabilities, so they cannot be interpolated",
    );
  const mixed = (weight: number, training = {}) =>
    new InterpolatedModel([first, second], weight, {
      kind: "interpolated",
      options: { first: first.provenance.kind, second: second.provenance.kind, weight },
      training,
      datasheet: {},
    });
  const model = mixed(weight ?? 0.5);
  if (dev === undefined) return model;
  const shares = await firstShares(model, dev, { onProgress, signal });
  const devTokens = shares.reduce((sum, batch) => sum + batch.length, 0);
  if (devTokens === 0) throw new DataError("the `dev` text has no words to fit the weight on");
  return mixed(bestWeight(shares), { devTokens });
}

/** s = p₁ / (p₁ + p₂) for each token, which is all that the weight depends on. */
async function firstShares(model: InterpolatedModel, dev: Source<string>, controls: Controls) {
  const shares: Float32Array[] = [];
  let after = model.remembersSentences ? model.start() : undefined;
  for await (const batch of batchesOf(dev, controls)) {
    const ids = sentenceIds(model.vocabulary, batch);
    if (ids.length === 0) continue;
    const [first, second] = model.scoreParts(ids, after);
    after &&= [first.state, second.state];
    // A token that both models rule out gives NaN, and speaks for neither.
    shares.push(
      first.log10Probabilities.map(
        (score, at) => 1 / (1 + 10 ** (second.log10Probabilities[at] - score || 0)),
      ),
    );
  }
  return shares;
}

/** The log-likelihood Σ log(λs + (1 − λ)(1 − s)) is concave in λ, so its peak is where its slope changes sign. */
function bestWeight(shares: readonly Float32Array[]): number {
  let [low, high] = [0, 1];
  for (let step = 0; step < BISECTIONS; step++) {
    const weight = (low + high) / 2;
    let slope = 0;
    for (const batch of shares)
      for (const share of batch) slope += (2 * share - 1) / (weight * share + (1 - weight) * (1 - share));
    if (slope === 0) return weight;
    if (slope > 0) low = weight;
    else high = weight;
  }
  return (low + high) / 2;
}
