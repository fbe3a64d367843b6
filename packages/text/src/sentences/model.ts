import {
  decodeModel,
  decodeUtf8,
  encodeUtf8,
  type Model,
  type Provenance,
  savedArray,
  type SavedModel,
} from "@woodchuck/core";
import { type Lexicon, lexiconOf } from "./lexicon";
import { SentenceSplitter } from "./splitter";

const STRUCTURE = "sentence-splitter";

/** A splitter whose lexicon was learned from a corpus. Its file holds the whole lexicon, built-in words too. */
export class SentenceModel extends SentenceSplitter implements Model {
  readonly family = "sentences";

  constructor(
    lexicon: Lexicon,
    readonly provenance: Provenance,
  ) {
    super(lexicon);
  }

  static fromSaved(this: void, saved: SavedModel): SentenceModel {
    const words = (list: string) => decodeUtf8(savedArray(saved, list, Uint8Array)).match(/[^\n]+/g) ?? [];
    return new SentenceModel(lexiconOf(words), saved.provenance);
  }

  /** Every abbreviation that the model knows, in lower case and without its last period. */
  get abbreviations(): string[] {
    return [...new Set([...this.lexicon.titles, ...this.lexicon.abbreviations])].sort();
  }

  /** The words that start a new sentence when they follow an abbreviation with a capital. */
  get starters(): string[] {
    return [...this.lexicon.starters].sort();
  }

  toSaved(): SavedModel {
    const lists = Object.entries({ ...this.lexicon });
    const arrays = Object.fromEntries(
      lists.map(([list, words]) => [list, encodeUtf8([...words].join("\n"))]),
    );
    return { structure: STRUCTURE, provenance: this.provenance, settings: {}, arrays };
  }
}

export const sentenceLoaders = { [STRUCTURE]: SentenceModel.fromSaved };

/** Opens a sentence model from the bytes of its file. */
export function decodeSentenceModel(file: Uint8Array | ArrayBuffer): SentenceModel {
  return decodeModel(file, sentenceLoaders);
}
