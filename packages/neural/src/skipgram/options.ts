import { type Controls, datasheetOptions, type Given, option } from "@woodchuck/core";
import { preprocessingOptions } from "@woodchuck/text";
import { backendOptions } from "../backends/open-backend";

export const skipgramOptions = {
  ...preprocessingOptions({ lowercase: true, redact: true }),
  minCount: option.integer(5, "leave out words seen fewer times than this", { min: 1 }),
  vocabSize: option.integer(undefined, "keep only this many of the most frequent words (default: all)", {
    min: 2,
  }),
  dim: option.integer(100, "numbers in each vector", { min: 1, max: 4096 }),
  window: option.integer(5, "the furthest a context word may be from the centre", { min: 1, max: 100 }),
  negatives: option.integer(5, "noise words for each centre word", { min: 1, max: 100 }),
  subsample: option.number(
    0.001,
    "thin out words that make up more than this share of the text; 0 keeps all",
    { max: 1 },
  ),
  epochs: option.integer(5, "passes over the text", { min: 1 }),
  learningRate: option.number(0.05, "the first step size, which falls to zero", { min: 1e-9, max: 10 }),
  seed: option.integer(1, "seed of the random numbers; on one thread it fixes the result"),
  threads: option.integer(undefined, "the most threads to train on (default: all cores)", {
    min: 1,
    max: 1024,
  }),
  ...backendOptions,
  ...datasheetOptions,
};

export type SkipgramOptions = Given<typeof skipgramOptions> & Controls;
