import { cooccurrenceOptions } from "@woodchuck/classic";
import { type Controls, type Given, option, type Resolved } from "@woodchuck/core";
import { backendOptions } from "../backends/open-backend";

export const gloveOptions = {
  ...cooccurrenceOptions({ window: 8, windowWeights: "linear" }),
  dim: option.integer(100, "numbers in each vector", { min: 1, max: 4096 }),
  xMax: option.number(20, "counts from this up have full weight", { min: 1e-3 }),
  alpha: option.number(0.75, "a smaller count x has the weight (x / x-max) to this power", { max: 4 }),
  minCooccurrence: option.number(0, "leave out pairs with a smaller count"),
  unseenPairs: option.number(
    0.7,
    "pairs that never occur to draw for each that does; 0 is GloVe as published",
    { max: 10 },
  ),
  epochs: option.integer(undefined, "passes over the counts (default: 8, and up to 100 for a small text)", {
    min: 1,
  }),
  learningRate: option.number(0.5, "AdaGrad's step size", { min: 1e-9, max: 10 }),
  addContexts: option.flag(true, "add each word's context vector to its own"),
  ...backendOptions,
};

export type GloveSettings = Resolved<typeof gloveOptions>;
export type GloveOptions = Given<typeof gloveOptions> & Controls;

/** A small text takes about this many steps in all. */
const STEPS = 5e7;

export const defaultEpochs = (pairs: number) => Math.min(100, Math.max(8, Math.round(STEPS / pairs)));
