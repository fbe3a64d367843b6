import { datasheetOptions, option, type Resolved } from "@woodchuck/core";
import { phraseOptions, preprocessingOptions } from "@woodchuck/text";

/** The options of every vector trainer. */
export function vectorOptions() {
  return {
    ...preprocessingOptions({ lowercase: true, redact: true }),
    ...phraseOptions,
    minCount: option.integer(
      undefined,
      "leave out words seen fewer times than this (default: 5, and less for a small text)",
      { min: 1 },
    ),
    vocabSize: option.integer(undefined, "keep only this many of the most frequent words (default: all)", {
      min: 2,
    }),
    threads: option.integer(undefined, "the most threads to train on (default: all cores)", {
      min: 1,
      max: 1024,
    }),
    ...datasheetOptions,
  };
}

export type VectorSettings = Resolved<ReturnType<typeof vectorOptions>>;

/** A small text would lose most of its words to the usual 5. */
export function defaultMinCount(tokens: number): number {
  return tokens < 10_000 ? 1 : tokens < 100_000 ? 2 : 5;
}
