import { option, type Resolved } from "@woodchuck/core";

export const MOST_WORD_STATES = 1000;

/** The options that shape an HMM. Its file keeps them, as probabilities are worked out from counts on loading. */
export const modelOptions = {
  order: option.integer(3, "2 for bigrams of tags, 3 for trigrams", { min: 2, max: 3 }),
  wordStates: option.integer(
    150,
    "how many of the commonest pairs of word and tag get a state of their own",
    {
      max: MOST_WORD_STATES,
    },
  ),
  suffixLength: option.integer(6, "how many last letters help to guess the tag of a rare or unknown word", {
    max: 20,
  }),
  rareCount: option.integer(10, "suffixes are learned from the words seen at most this often", { min: 1 }),
  candidates: option.integer(undefined, "the most tags tried for one word (default: 10, or 16 for spans)", {
    min: 1,
    max: 64,
  }),
  cutoff: option.number(
    undefined,
    "skip a word's tags below this share of its likeliest (default: 0.01, or 0.0003 for spans)",
    { max: 1 },
  ),
  beam: option.number(
    undefined,
    "drop paths whose log probability is this far below the best (default: none)",
  ),
};

export type HmmSettings = Resolved<typeof modelOptions>;
