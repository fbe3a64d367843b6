import { option, type Resolved } from "@woodchuck/core";

/** The options that a model needs in order to run, and that are plain values. */
export const countingOptions = {
  order: option.integer(2, "the longest word n-gram, or 0 for no words", { max: 8 }),
  chars: option.integer(0, "the longest character n-gram within a word, or 0 for none", { max: 10 }),
  minChars: option.integer(2, "the shortest character n-gram", { min: 1, max: 10 }),
  pairs: option.flag(false, "count unordered pairs of the words' first five letters"),
  pairWindow: option.integer(24, "how many tokens apart the words of a pair may be", { min: 1, max: 100 }),
  negation: option.flag(false, "mark the words from a negation up to the next punctuation"),
  negators: option.text("the words that negate, with commas between them (default: English ones)"),
  shapes: option.flag(false, "count word shapes, such as Xx and d, and note the text's length"),
  hashBits: option.integer(undefined, "hash each kind of n-gram into 2^n features, and store no vocabulary", {
    min: 1,
    max: 24,
  }),
};

export type CountingSettings = Resolved<typeof countingOptions>;
