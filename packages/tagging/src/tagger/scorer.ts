import type { Arrays, Evidence, SavedModel, Sentence, StringTable } from "@woodchuck/core";
import type { TagSet } from "../corpus/tag-set";
import type { Lattice } from "../lattice/lattice";

/** A sentence whose words and columns are in the forms that training saw. It is valid only during the call. */
export interface EncodedSentence extends Sentence {
  /** In its first `words.length` places, the id of each word in the training corpus, or `UNKNOWN`. */
  readonly wordIds: Int32Array;
  readonly columns: readonly (readonly string[])[];
}

/** All that one kind of tagger has to supply: the scores of a sentence's tags. */
export interface Scorer {
  /** Names the loader in `taggerLoaders`. */
  readonly structure: string;
  /** How far below the best a path may fall before Viterbi drops it. */
  readonly beam?: number;
  /** Sizes for `inspect`, such as the number of features. */
  readonly facts?: Readonly<Record<string, number>>;
  /** Fills the lattice from `begin` to `finish`, for a sentence of at least one word. */
  fill(sentence: EncodedSentence, lattice: Lattice): void;
  /** The features that speak most for a tag, strongest first, if it has features. */
  strongestFeatures?(tag: number, count: number): Evidence[];
  /** Settings and arrays named `tagger`, `splitter` and `words` are taken. */
  toSaved(): { settings: Readonly<Record<string, unknown>>; arrays: Arrays };
}

/** What the tagger itself saves, so that a scorer need not. */
export interface ScorerContext {
  /** The training corpus's words. */
  readonly words: StringTable;
  readonly tagSet: TagSet;
  readonly columnCount: number;
}

export type ScorerLoader = (saved: SavedModel, context: ScorerContext) => Scorer;
