import type { Kind } from "../kinds";

export type Goal = "max" | "min";

/** What each family can be ranked by. The default is the first that its evaluation gives. */
export const METRICS: Record<Kind["family"], Readonly<Record<string, Goal>>> = {
  classifier: {
    accuracy: "max",
    macroF1: "max",
    microF1: "max",
    macroPrecision: "max",
    macroRecall: "max",
    logLoss: "min",
  },
  "language-model": { bitsPerByte: "min", perplexity: "min" },
  tagger: { f1: "max", accuracy: "max", sentenceAccuracy: "max", unknownAccuracy: "max" },
  vectors: { spearman: "max", accuracy: "max" },
  tokenizer: { bytesPerToken: "max", tokensPerWord: "min" },
  sentences: { f1: "max", precision: "max", recall: "max" },
  lemmatizer: { accuracy: "max", untaggedAccuracy: "max" },
  speller: { accuracy: "max", topFiveAccuracy: "max", nonWordAccuracy: "max", realWordAccuracy: "max" },
};

const ANSWER_OPTIONS = ["labelColumn", "labelSeparator", "labelCase", "tagColumn", "tagNames"];

/** A language model that drops capitals, say, has less to predict. */
const TEXT_OPTIONS = [
  "textColumn",
  "normalize",
  "straightenQuotes",
  "lowercase",
  "foldCase",
  "stripAccents",
  "redact",
  "pattern",
  "numberClass",
  "stemmer",
];

/** The options that change what is predicted, so that scores with different values cannot be compared. */
export const taskOptions = (family: Kind["family"]) =>
  family === "language-model" ? TEXT_OPTIONS : ANSWER_OPTIONS;
