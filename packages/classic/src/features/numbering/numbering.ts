import type { Arrays, IntList, StringTable } from "@woodchuck/core";

/**
 * Gives ids to the features of a block. A feature is a string, or is joined from strings a pair at a
 * time, so that n-grams need no strings of their own. While learning, new features are added. Later
 * they are `UNKNOWN`.
 */
export interface Numbering {
  readonly size: number;
  /** The table whose ids are the keys of strings, if there is one. */
  readonly strings?: StringTable;
  keyOf(text: string): number;
  /** `first` is the key of a string, or `asPrefix` of the key of a pair. `last` is the key of a string. */
  join(first: number, last: number): number;
  /** Turns keys into feature ids in place, if they differ. */
  resolve?(keys: IntList): void;
  /** The strings that a feature was made from, unless they were not kept. */
  partsOf(feature: number): string[] | undefined;
  markNeeded?(keep: Uint8Array): void;
  select(features: Int32Array): Numbering;
  toArrays(): Arrays;
}

/** Tells a pair's key from a string's. It is its own inverse, and leaves `UNKNOWN` as it is. */
export const asPrefix = (key: number) => -2 - key;
