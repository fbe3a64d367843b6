import type { LanguageCorpus } from "@woodchuck/classic";
import type { FloatArrays, Random } from "@woodchuck/core";
import { type Architecture, OUTPUT_BIAS } from "./architecture";
import { tokensIn } from "./training-text";

/** The bias of `<s>`. Its probability rounds to 0, so it has no gradient and stays there. */
const NEVER = -1e4;

/** Random weights. Unless `initRange` is given, the output bias makes the network start as a unigram model. */
export function initialWeights(
  { parameters }: Architecture,
  text: LanguageCorpus,
  initRange: number | undefined,
  random: Random,
): FloatArrays {
  const weights: Record<string, Float32Array> = {};
  for (const { name, rows, columns, range } of parameters) {
    const values = (weights[name] = new Float32Array(rows * columns));
    for (let at = 0; at < values.length; at++) values[at] = (initRange ?? range) * (2 * random.float() - 1);
  }
  if (initRange === undefined)
    weights[OUTPUT_BIAS].set(
      text.corpus.vocabulary.counts.map((count) => Math.log((count + 1) / tokensIn(text))),
    );
  weights[OUTPUT_BIAS][text.vocabulary.startId] = NEVER;
  return weights;
}
