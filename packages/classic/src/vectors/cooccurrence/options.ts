import { option, type Resolved } from "@woodchuck/core";
import { memoryOptions } from "../../workspace/options";
import { vectorOptions } from "../training/options";

const WINDOW_WEIGHTS = ["flat", "harmonic", "linear"] as const;

interface Defaults {
  readonly window: number;
  readonly windowWeights: (typeof WINDOW_WEIGHTS)[number];
  /** Without it, the share is chosen from the size of the text. */
  readonly subsample?: number;
}

export const contextOptions = /* @__PURE__ */ (() => ({
  context: option.choice(
    "window",
    ["window", "sentence", "document", "dependency"],
    "what a word is counted with: nearby words, the words of its line, its document, or its relations in CoNLL-U",
  ),
}))();

/** The options of a trainer that counts co-occurrences, with the defaults that its kind wants. */
export function cooccurrenceOptions({ window, windowWeights, subsample }: Defaults) {
  return {
    ...vectorOptions(),
    ...contextOptions,
    window: option.integer(window, "window: the furthest a context word may be from the centre", {
      min: 1,
      max: 100,
    }),
    windowWeights: option.choice(
      windowWeights,
      WINDOW_WEIGHTS,
      "window: what a word d places away counts as: 1, 1 / d, or (window + 1 − d) / window",
    ),
    subsample: option.number(
      subsample,
      `window, sentence: thin out words that make up more than this share of the text; 0 keeps all${subsample === undefined ? " (default: by the size of the text)" : ""}`,
      { max: 1 },
    ),
    seed: option.integer(1, "seed of the random numbers"),
    ...memoryOptions,
    memory: option.text("the most memory to count in, such as 500M or 4G (default: 1.5G)"),
  };
}

export type CooccurrenceSettings = Resolved<ReturnType<typeof cooccurrenceOptions>>;

/** A word is thinned out once it has been seen this often, so a small text keeps all its words. */
const PLENTY = 1000;

export const defaultSubsample = (tokens: number) =>
  tokens <= PLENTY ? 0 : Number(Math.max(1e-5, PLENTY / tokens).toPrecision(2));
