import type { Column } from "../../sorting/shelf";

/** Stands between two sentences, and beyond both ends of the text. */
export const BOUNDARY = -1;

/** How the shelved text gives each word its contexts. */
export type Surroundings =
  /** The text is word ids. The word d places away counts as `weights[d − 1]`. */
  | { readonly type: "window"; readonly weights: readonly number[] }
  /** The same text. Every word of the sentence within `reach` counts as 1. */
  | { readonly type: "sentence"; readonly reach: number }
  /** The text is pairs of a word and a context. */
  | { readonly type: "pairs" };

/** How far from a word its contexts may lie in the text. */
export const reachOf = (surroundings: Surroundings) =>
  surroundings.type === "window"
    ? surroundings.weights.length
    : surroundings.type === "sentence"
      ? surroundings.reach
      : 0;

/** All that a thread needs to count. It is plain data. */
export interface CooccurrenceJob {
  readonly surroundings: Surroundings;
  /** Each block repeats as much of its neighbours as the surroundings reach. */
  readonly text: Column;
  readonly columnCount: number;
  /** The most records that a thread sorts at once. */
  readonly capacity: number;
}

/** The counts of a range of words. */
export interface CountedRows {
  /** As `RowWriter` writes them. */
  readonly blocks: Column;
  readonly entryCount: number;
  /** The sum of each row of the range. */
  readonly totals: Float64Array;
}
