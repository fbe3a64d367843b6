import { option } from "@woodchuck/core";
import { taggerFeatureOptions } from "../features/options";
import { taggerOptions } from "../tagger/train";

export const crfOptions = {
  l1: option.number(0, "the penalty on the sum of the weights' sizes; more gives a smaller model"),
  l2: option.number(0.3, "the penalty on the sum of the weights' squares"),
  epochs: option.integer(20, "the most epochs, each of five L-BFGS steps", { min: 1 }),
  tolerance: option.number(0.02, "stop once an epoch lowers the loss by less than this share of it", {
    max: 1,
  }),
  patience: option.integer(3, "with `dev`, stop after this many epochs without a clear gain on it", {
    min: 1,
  }),
  threads: option.integer(undefined, "the most threads to train on (default: all cores)", {
    min: 1,
    max: 256,
  }),
  ...taggerFeatureOptions,
  ...taggerOptions,
};
