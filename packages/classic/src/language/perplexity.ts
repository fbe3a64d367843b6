import { type Controls, DataError, type LanguageModel, OptionError, type Source } from "@woodchuck/core";
import { batchesOf, sentenceIds } from "./passages";
import { perplexityOf } from "./scores";

export interface PerplexityOptions extends Controls {
  /** Whether a line is scored in the context of those before it. By default it is, if the model can. */
  readonly carryContext?: boolean;
}

export interface LanguageEvaluation {
  /** Over all tokens. An unknown word has the probability of `<unk>`. */
  readonly perplexity: number;
  readonly perplexityWithoutOov: number;
  /** With the end of each sentence. */
  readonly tokens: number;
  readonly oov: number;
  readonly sentences: number;
  readonly log10Probability: number;
  readonly carryContext: boolean;
}

/** Sums over part of a test text. They are plain data, so threads can each take a part. */
export interface PerplexitySums {
  log10Known: number;
  log10Unknown: number;
  tokens: number;
  oov: number;
  sentences: number;
}

const noSums = (): PerplexitySums => ({ log10Known: 0, log10Unknown: 0, tokens: 0, oov: 0, sentences: 0 });

/** Measures perplexity a passage at a time. */
export class PerplexityMeter {
  readonly carryContext: boolean;
  private readonly total = noSums();
  private after: unknown;

  constructor(
    private readonly model: LanguageModel,
    { carryContext = model.remembersSentences }: PerplexityOptions = {},
  ) {
    checkNormalized(model);
    if (carryContext && !model.remembersSentences)
      throw new OptionError(
        "this model forgets each sentence at its end, so it cannot go with `carryContext`",
      );
    this.carryContext = carryContext;
    if (carryContext) this.after = model.start();
  }

  /** The sums of a passage of whole lines. They count once they are given to `add`. */
  measure(passage: string): PerplexitySums {
    const { vocabulary } = this.model;
    const { endId } = vocabulary;
    const ids = sentenceIds(vocabulary, passage);
    if (ids.length === 0) return noSums();
    const { log10Probabilities: scores, state } = this.model.scoreIds(ids, this.after);
    if (this.carryContext) this.after = state;
    const sums = { ...noSums(), tokens: ids.length };
    for (let at = 0; at < ids.length; at++) {
      if (ids[at] === endId) sums.sentences++;
      if (vocabulary.isUnknown(ids[at])) {
        sums.oov++;
        sums.log10Unknown += scores[at];
      } else sums.log10Known += scores[at];
    }
    return sums;
  }

  add(sums: PerplexitySums): void {
    for (const key of Object.keys(sums) as (keyof PerplexitySums)[]) this.total[key] += sums[key];
  }

  result(): LanguageEvaluation {
    const { log10Known, log10Unknown, tokens, oov, sentences } = this.total;
    if (tokens === 0) throw new DataError("the text has no words to score");
    const log10Probability = log10Known + log10Unknown;
    return {
      perplexity: perplexityOf(log10Probability, tokens),
      perplexityWithoutOov: perplexityOf(log10Known, tokens - oov),
      tokens,
      oov,
      sentences,
      log10Probability,
      carryContext: this.carryContext,
    };
  }
}

export function checkNormalized({ normalized }: LanguageModel): void {
  if (!normalized)
    throw new OptionError(
      "the scores of stupid backoff are not probabilities, so it has no perplexity; train with another `smoothing`",
    );
}

/** The perplexity of held-out text, in which each line is a sentence. */
export async function evaluateLanguageModel(
  model: LanguageModel,
  passages: Source<string>,
  options: PerplexityOptions = {},
): Promise<LanguageEvaluation> {
  const meter = new PerplexityMeter(model, options);
  for await (const batch of batchesOf(passages, options)) meter.add(meter.measure(batch));
  return meter.result();
}
