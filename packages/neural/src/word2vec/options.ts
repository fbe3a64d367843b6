import { vectorOptions } from "@woodchuck/classic";
import { type Controls, type Given, option, type Resolved, type WordVectors } from "@woodchuck/core";
import { backendOptions } from "../backends/open-backend";

const from = option.value<WordVectors>(
  "code",
  "go on training these vectors (a model, or a word2vec, GloVe or fastText .vec file) on the new text",
  "word vectors",
  (value) => (value as Partial<WordVectors> | null)?.family === "vectors",
);

/** The options that skip-gram and CBOW share, which are all of them. */
export const word2vecOptions = {
  ...vectorOptions(),
  dim: option.integer(undefined, "numbers in each vector (default: 100)", { min: 1, max: 4096 }),
  window: option.integer(5, "the furthest a context word may be from the centre", { min: 1, max: 100 }),
  negatives: option.integer(5, "noise words for each centre word", { min: 1, max: 100 }),
  subsample: option.number(
    0.001,
    "thin out words that make up more than this share of the text; 0 keeps all",
    { max: 1 },
  ),
  epochs: option.integer(undefined, "passes over the text (default: by the text's size)", { min: 1 }),
  learningRate: option.number(0.05, "the first step size, which falls to zero", {
    min: 1e-9,
    max: 10,
  }),
  subwords: option.flag(false, "learn character n-grams too, so that unseen and misspelt words get vectors"),
  minSubword: option.integer(3, "the characters in the shortest n-gram", { min: 1, max: 32 }),
  maxSubword: option.integer(6, "the characters in the longest n-gram", { min: 1, max: 32 }),
  from: { ...from, type: "text" as const, family: "vectors" },
  seed: option.integer(1, "seed of the random numbers; on one thread it fixes the result"),
  ...backendOptions,
};

export type Word2vecOptions = Given<typeof word2vecOptions> & Controls;
export type Word2vecSettings = Resolved<typeof word2vecOptions>;
