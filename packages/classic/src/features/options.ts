import { option, type Resolved } from "@woodchuck/core";
import { preprocessingOptions } from "@woodchuck/text";

/** How a classifier turns text into numbers. */
export const featureOptions = {
  ...preprocessingOptions({ lowercase: true, redact: true }),
  order: option.integer(2, "the longest word n-gram", { min: 1, max: 8 }),
  weighting: option.choice("tfidf", ["tfidf", "count"], "the value of an n-gram in a text"),
  minCount: option.integer(1, "leave out n-grams that are in fewer texts than this", { min: 1 }),
  maxFeatures: option.integer(
    undefined,
    "keep only this many of the commonest n-grams (default: 1,000,000, or fewer with many classes)",
    { min: 1 },
  ),
};

export type FeatureSettings = Resolved<typeof featureOptions>;
