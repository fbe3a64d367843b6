import type { StringTable } from "@woodchuck/core";

/** The tags that a model learns. Spans are held in one scheme, whatever the data's was. */
export interface TagSet {
  readonly size: number;
  /**
   * (size + 1) × (size + 1): 1 where the column's tag may follow the row's. The last row is the start of a
   * sentence, and the last column its end.
   */
  readonly mayFollow: Uint8Array;
  nameOf(id: number): string;
}

/** A column of strings, as integers. */
export interface EncodedColumn {
  readonly strings: StringTable;
  /** One for each token. */
  readonly ids: Int32Array;
}

/** Tagged sentences as integers. */
export interface TaggedCorpus {
  /** The first token of each sentence, and then the number of tokens. */
  readonly starts: Int32Array;
  readonly words: EncodedColumn;
  readonly columns: readonly EncodedColumn[];
  readonly tagSet: TagSet;
  /** One for each token. */
  readonly tags: Int32Array;
}
