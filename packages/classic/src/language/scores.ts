import { DataError, type LanguageModel } from "@woodchuck/core";

export interface TextScore {
  readonly log10Probability: number;
  /** `null` from a model whose scores are not probabilities. */
  readonly perplexity: number | null;
  /** With the end of each sentence. */
  readonly tokens: number;
  /** Tokens outside the vocabulary. */
  readonly oov: number;
}

export interface ScoreOptions {
  /**
   * Whether an unknown word also pays for its spelling, as by default. `<unk>` stands for all unknown
   * words together, so without the charge a line of nonsense can score better than real text.
   */
  readonly chargeSpelling?: boolean;
}

export const perplexityOf = (log10Probability: number, tokens: number) => 10 ** (-log10Probability / tokens);

/** Scores a text, in which each line is a sentence. */
export function scoreText(model: LanguageModel, text: string, options?: ScoreOptions): TextScore {
  return scoreTexts(model, [text], options)[0];
}

/** Scores many texts in one batch. Blank lines count for nothing, but a blank text is one empty sentence. */
export function scoreTexts(
  model: LanguageModel,
  texts: readonly string[],
  { chargeSpelling = true }: ScoreOptions = {},
): TextScore[] {
  checkTexts(texts);
  if (texts.length === 0) return [];
  const { vocabulary } = model;
  const { endId } = vocabulary;
  const { ids, log10Spellings } = vocabulary.encodeLines(`${texts.join("\n")}\n`);
  const { log10Probabilities } = model.scoreIds(ids);
  let next = 0;
  return texts.map((text) => {
    let at = next;
    let log10Probability = 0;
    let tokens = 0;
    let oov = 0;
    for (let lines = lineCount(text); lines > 0; lines--, at++) {
      const first = at;
      for (; ids[at] !== endId; at++) {
        log10Probability += log10Probabilities[at];
        if (!vocabulary.isUnknown(ids[at])) continue;
        oov++;
        if (chargeSpelling) log10Probability += log10Spellings[at];
      }
      if (at === first && (tokens > 0 || lines > 1)) continue;
      log10Probability += log10Probabilities[at];
      tokens += at - first + 1;
    }
    next = at;
    const perplexity = model.normalized ? perplexityOf(log10Probability, tokens) : null;
    return { log10Probability, perplexity, tokens, oov };
  });
}

function checkTexts(texts: unknown): void {
  if (!Array.isArray(texts) || !texts.every((text) => typeof text === "string"))
    throw new DataError("a language model scores strings, given one at a time or as a list");
}

function lineCount(text: string): number {
  let lines = 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}
