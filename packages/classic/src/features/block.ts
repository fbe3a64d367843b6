import type { Arrays, SparseMatrixBuilder } from "@woodchuck/core";
import type { DocumentReader } from "./document-reader";

export const COUNTED_KINDS = ["words", "ngrams", "chars", "pairs", "shapes", "lexicon"] as const;
export const NUMERIC_KINDS = ["vector", "model", "function"] as const;
export type CountedKind = (typeof COUNTED_KINDS)[number];
export type FeatureKind = CountedKind | (typeof NUMERIC_KINDS)[number];

/** A range of feature ids, from `start` up to `end`, that are of one kind and come from one field. */
export interface FeatureBlock {
  readonly kind: FeatureKind;
  readonly field?: string;
  readonly start: number;
  readonly end: number;
  /** Whether the values are measurements, which may be negative, and not counts. */
  readonly numeric: boolean;
}

/** What a block is made from. */
export interface BlockPlan {
  readonly kind: FeatureKind;
  /** The position of the field that it reads. Without one it reads the whole document. */
  readonly field?: number;
  /** The position of its model, or the name of its function. */
  readonly source?: number | string;
}

/** The features of one block, numbered from 0. */
export interface Block {
  readonly plan: BlockPlan;
  readonly size: number;
  /** Adds the entries of the reader's document to the open row, with `start` added to each id. */
  count(reader: DocumentReader, matrix: SparseMatrixBuilder, start: number): void;
  /** `reader`, if given, holds a document that has the feature. */
  nameOf(feature: number, reader?: DocumentReader): string;
  /** Marks the features that those already marked cannot be found without. */
  markNeeded?(keep: Uint8Array): void;
  /** A finished block of these features, numbered in this order. */
  select(features: Int32Array): Block;
  toArrays(): Arrays;
}
