import { option, type Resolved } from "@woodchuck/core";

export const schemes = ["tfidf", "count", "presence"] as const;
export type Scheme = (typeof schemes)[number];

/** How a feature's count in a document becomes its value. */
export const weightingOptions = {
  weighting: option.choice("tfidf", schemes, "the value of a feature in a text"),
  logRatio: option.flag(false, "scale each feature by its Naive Bayes log-count ratio"),
};

export type WeightingSettings = Resolved<typeof weightingOptions>;
