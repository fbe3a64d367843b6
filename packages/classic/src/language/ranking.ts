import type { LanguageModel } from "@woodchuck/core";
import { type ScoreOptions, scoreTexts, type TextScore } from "./scores";

export interface RankOptions extends ScoreOptions {
  /** Compares whole probabilities, which favours short texts. By default the comparison is for each token. */
  readonly byTotal?: boolean;
}

export interface RankedText extends TextScore {
  readonly text: string;
  /** Its position among the candidates. */
  readonly index: number;
}

/** Enough to keep a neural model's batches full, and few enough for any list to fit in a string. */
const BATCH_TEXTS = 1024;

/** The candidates from the lowest perplexity up. Equals keep their order. */
export function rankTexts(
  model: LanguageModel,
  candidates: readonly string[],
  options: RankOptions = {},
): RankedText[] {
  const ranked: RankedText[] = [];
  for (let first = 0; first < candidates.length; first += BATCH_TEXTS) {
    for (const score of scoreTexts(model, candidates.slice(first, first + BATCH_TEXTS), options))
      ranked.push({ text: candidates[ranked.length], index: ranked.length, ...score });
  }
  const merit = ({ log10Probability, tokens }: TextScore) =>
    log10Probability / (options.byTotal ? 1 : tokens);
  // Two impossible texts differ by NaN.
  return ranked.sort((a, b) => merit(b) - merit(a) || 0);
}
