import { scoreTexts, type TextScore } from "@woodchuck/classic";
import { type LanguageModel, option, OptionError, pickOptions } from "@woodchuck/core";
import type { BatchPredictor, PredictFlags } from "./family";

export const scoringOptions = {
  chargeSpelling: option.flag(true, "charge an unknown word for its spelling, so that nonsense scores badly"),
};

export const languagePredictOptions = {
  maxPerplexity: option.number(undefined, "print only the lines or rows whose perplexity is at most this", {
    min: 1,
    max: Infinity,
  }),
  ...scoringOptions,
};

const rounded = (value: number | null) => (value === null ? null : Math.round(value * 1e4) / 1e4);

export const scoreLine = ({ log10Probability, perplexity, tokens, oov }: TextScore) =>
  `${log10Probability.toFixed(4)}\t${perplexity?.toFixed(2) ?? "-"}\t${tokens}\t${oov}`;

/** How `predict` shows a language model's scores, and filters by them. */
export function languagePrediction(model: LanguageModel, flags: PredictFlags): BatchPredictor {
  const { json, resultsOnly } = flags;
  const { maxPerplexity, chargeSpelling } = pickOptions(languagePredictOptions, flags);
  const filters = maxPerplexity !== undefined;
  if (filters && !model.normalized)
    throw new OptionError("stupid backoff has no perplexity, so it cannot go with `maxPerplexity`");
  const scoresOf = (texts: readonly string[]) => scoreTexts(model, texts, { chargeSpelling });
  const passes = ({ perplexity }: TextScore) => !filters || Number(perplexity) <= maxPerplexity;
  // Once lines are left out, only its text shows which line a result is for.
  const showsText = filters && !resultsOnly;
  const lineOf = (score: TextScore, text: string) => {
    if (json) return JSON.stringify(showsText ? { text, ...score } : score);
    return showsText ? text : scoreLine(score);
  };
  return {
    columns: ["perplexity", "tokens", "oov", ...(json || !model.normalized ? ["log10Probability"] : [])],
    lines: (texts) => scoresOf(texts).flatMap((score, at) => (passes(score) ? lineOf(score, texts[at]) : [])),
    values: (texts) =>
      scoresOf(texts).map((score) => {
        if (!passes(score)) return undefined;
        const { perplexity, tokens, oov, log10Probability } = score;
        if (json) return [perplexity, tokens, oov, log10Probability];
        return [rounded(perplexity), tokens, oov, ...(model.normalized ? [] : [rounded(log10Probability)])];
      }),
  };
}
