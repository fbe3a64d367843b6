import type { Column } from "../../sorting/shelf";

/**
 * What an n-gram counts as, unless it has the highest order or starts with `<s>`: the times that it
 * occurs, the different words that come before it (its continuation count), or nothing.
 */
export type LowerCounts = "occurrences" | "continuations" | "none";

/** All that a thread needs to count. It is plain data. */
export interface CountJob {
  readonly order: number;
  readonly vocabularySize: number;
  readonly startId: number;
  readonly endId: number;
  readonly lowerCounts: LowerCounts;
  /** By order: n-grams that occur no more often than this are left out. */
  readonly prune: readonly number[];
  /** The text, as `shelveText` stores it. */
  readonly text: Column;
  /** The most windows that a thread sorts at once. */
  readonly capacity: number;
}

/** The n-grams of one order, sorted, so that those with one context lie together. */
export interface OrderCounts {
  /** The key of each one's last word (see `WordKeys`), or for unigrams its id. */
  readonly keys: Column;
  /** The count of each, as `LowerCounts` defines it. */
  readonly counts: Column;
  /** For each as a context h: Σ count(hw) over all w, pruned or not. Empty at the highest order. */
  readonly totals: Column;
  /** For each as a context: how many n-grams of the next order extend it. Empty at the highest order. */
  readonly sizes: Column;
  /** At index k, from 1 to 4: how many n-grams have the count k, pruned or not. */
  readonly countsOfCounts: readonly number[];
}

/** Counts by order. Order 0 holds the empty context alone, and order 1 has every word of the vocabulary. */
export type Counts = readonly OrderCounts[];
