import { option, type Resolved } from "@woodchuck/core";

export const phraseLearningOptions = {
  phraseThreshold: option.number(0.5, "the score (NPMI) that a pair must pass to be a phrase", { max: 1 }),
  phraseMinCount: option.integer(5, "the fewest times a learned phrase must occur", { min: 1 }),
  phraseRounds: option.integer(2, "rounds of joining pairs; each doubles the longest phrase", {
    min: 1,
    max: 8,
  }),
  phraseList: option.value<readonly string[]>(
    "lines",
    "phrases of your own to join, one to a line",
    "a list of strings",
    (value) => Array.isArray(value) && value.every((phrase) => typeof phrase === "string"),
  ),
};

export const phraseOptions = {
  phrases: option.flag(false, "learn phrases such as new_york from the text, and treat them as words"),
  ...phraseLearningOptions,
};

export type PhraseSettings = Resolved<typeof phraseOptions>;
