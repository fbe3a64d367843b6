import type { IntList } from "@woodchuck/core";

/** The tokens that are not spelled as in the text, each under the position of its start in `spans`. */
export type Spellings = Map<number, string>;

/**
 * Finds the tokens in UTF-8 `bytes` from `start` up to `end`, and appends the start and end offset
 * of each to `spans`. Working on bytes lets a corpus become ids without a string for each token.
 */
export type Scanner = (
  bytes: Uint8Array,
  start: number,
  end: number,
  spans: IntList,
  spellings?: Spellings,
) => void;
