import { languageVocabularyOptions } from "@woodchuck/classic";
import {
  type Checkpointing,
  checkpointOptions,
  type Controls,
  datasheetOptions,
  option,
  type Resolved,
  type Source,
} from "@woodchuck/core";
import { backendOptions } from "../backends/open-backend";
import { optimizerNames } from "../optimizers/rules";
import { scheduleNames } from "../optimizers/schedules";
import type { NeuralLanguageModel } from "./model";

export const DEFAULT_VOCAB_SIZE = 100_000;

/** The range of a layer's width. */
export const WIDTH = { min: 1, max: 8192 };
export const DEPTH = { min: 1, max: 16 };

/** The options that `rnnlm` and `fflm` share. */
export function networkOptions() {
  return {
    epochs: option.integer(undefined, "passes over the text (default: fewer for more text)", { min: 1 }),
    patience: option.integer(undefined, "stop after this many epochs without a gain on the dev text", {
      min: 1,
    }),
    dropout: option.number(
      undefined,
      "the share of each layer's input that training zeroes (default: suits the size of the model and the text)",
      { max: 0.95 },
    ),
    softmax: option.choice(
      "auto",
      ["auto", "full", "sampled"],
      "the softmax to train with; auto samples a large vocabulary, and scores are always exact",
    ),
    samples: option.integer(undefined, "words drawn for each step of a sampled softmax (default: 1024)", {
      min: 1,
    }),
    resetRate: option.number(
      undefined,
      "the share of lines that are learned without the text before them (default: 0.2)",
      { max: 1 },
    ),
    optimizer: option.choice("auto", ["auto", ...optimizerNames], "how gradients become steps; auto is adam"),
    learningRate: option.number(undefined, "the step size for the mean loss (default: suits the optimiser)", {
      min: 1e-9,
      max: 1e6,
    }),
    schedule: option.choice(
      "auto",
      ["auto", ...scheduleNames],
      "how the learning rate falls; auto is linear",
    ),
    decay: option.number(undefined, "step and plateau: what the rate is divided by (default: 2)", { min: 1 }),
    decayAfter: option.integer(undefined, "step: the epochs at the full rate (default: a third of them)"),
    clip: option.number(undefined, "the largest global norm of the gradients; 0 is no limit (default: 0.5)"),
    l2: option.number(0, "adds l2/2 × Σw² to the mean loss"),
    initRange: option.number(
      undefined,
      "start every weight between this and its negative (default: suits each layer)",
      { min: 1e-9, max: 100 },
    ),
    ...languageVocabularyOptions,
    vocabSize: {
      ...languageVocabularyOptions.vocabSize,
      description: `keep only this many of the most frequent words (default: ${DEFAULT_VOCAB_SIZE})`,
    },
    seed: option.integer(1, "seed of the random numbers; it fixes the result"),
    threads: option.integer(undefined, "the most threads to train on (default: all cores)", {
      min: 1,
      max: 256,
    }),
    ...backendOptions,
    ...checkpointOptions,
    ...datasheetOptions,
  };
}

export type NetworkSettings = Resolved<ReturnType<typeof networkOptions>>;

export interface NetworkControls extends Controls, Checkpointing<NeuralLanguageModel> {
  /** Held-out text. The epoch with the lowest perplexity on it is kept. */
  dev?: Source<string>;
}
