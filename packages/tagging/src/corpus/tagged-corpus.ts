import type { StringTable } from "@woodchuck/core";
import type { TagSet } from "./tag-set";

export type { TagSet };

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
  /** One for each token. In held-out data, a tag that the training data lacks is −1. */
  readonly tags: Int32Array;
}
