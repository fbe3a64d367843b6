import { scoreTexts, type TextScore } from "@woodchuck/classic";
import { type LanguageModel, option, OptionError, pickOptions } from "@woodchuck/core";
import { printable } from "../terminal/output";
import type { BatchPredictor, PredictFlags } from "./family";

export const scoringOptions = {
  chargeSpelling: option.flag(
    true,
    "charge an unknown word for its spelling (default: on, so that nonsense scores badly)",
  ),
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

/** The one token of a blank text is the end of its sentence. */
export const hasWords = ({ tokens }: TextScore) => tokens > 1;

const explanation = ({ tokenScores = [] }: TextScore) =>
  tokenScores
    .map(({ token, log10Probability }) => `${printable(token)} ${log10Probability.toFixed(4)}`)
    .join("  ");

/** How `predict` shows a language model's scores, and filters by them. */
export function languagePrediction(model: LanguageModel, flags: PredictFlags): BatchPredictor {
  const { json, resultsOnly, explain } = flags;
  const { maxPerplexity, chargeSpelling } = pickOptions(languagePredictOptions, flags);
  const filters = maxPerplexity !== undefined;
  if (filters && !model.normalized)
    throw new OptionError("stupid backoff has no perplexity, so it cannot go with `maxPerplexity`");
  const scoresOf = (texts: readonly string[]) => scoreTexts(model, texts, { chargeSpelling, explain });
  const passes = (score: TextScore) =>
    !filters || (hasWords(score) && Number(score.perplexity) <= maxPerplexity);
  // Once lines are left out, only its text shows which line a result is for.
  const showsText = filters && !resultsOnly;
  const lineOf = (score: TextScore, text: string) => {
    if (json) return JSON.stringify(showsText ? { text, ...score } : score);
    const line = showsText ? text : scoreLine(score);
    return explain ? `${line}\t${explanation(score)}` : line;
  };
  return {
    columns: [
      "perplexity",
      "tokens",
      "oov",
      ...(json || !model.normalized ? ["log10Probability"] : []),
      ...(explain ? ["tokenScores"] : []),
    ],
    lines: (texts) =>
      scoresOf(texts)
        .map((score, at) => (passes(score) ? lineOf(score, texts[at]) : undefined))
        .filter((line) => line !== undefined),
    values: (texts) =>
      scoresOf(texts).map((score) => {
        if (!passes(score)) return undefined;
        const { perplexity, tokens, oov, log10Probability } = score;
        const figures = json
          ? [perplexity, tokens, oov, log10Probability]
          : [rounded(perplexity), tokens, oov, ...(model.normalized ? [] : [rounded(log10Probability)])];
        return explain ? [...figures, explanation(score)] : figures;
      }),
  };
}
