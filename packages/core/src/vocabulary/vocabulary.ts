import { topIndices } from "../arrays/ranking";
import { ModelFileError } from "../errors";
import type { Arrays, SavedModel } from "../model-file/saved-model";
import { savedArray } from "../model-file/saved-model";
import { StringTable, UNKNOWN } from "./string-table";

export interface VocabularyOptions {
  /** Words seen fewer times are left out. */
  minCount?: number;
  /** Only this many of the most frequent words are kept. */
  vocabSize?: number;
  /** A word that stands for all those left out. Without one, they have no id. */
  unknownWord?: string;
}

/** Words and their counts, numbered from the most frequent. */
export class Vocabulary {
  constructor(
    readonly words: StringTable,
    readonly counts: Float64Array,
    /** The id of words that the vocabulary lacks: that of its unknown word, or `UNKNOWN`. */
    readonly unknownId = UNKNOWN,
  ) {}

  /** Keeps the frequent words of a count. `newIds` maps each id in `seen` to its id in the vocabulary. */
  static fromCounts(
    seen: StringTable,
    counts: Float64Array,
    { minCount = 1, vocabSize = Infinity, unknownWord }: VocabularyOptions = {},
  ): { vocabulary: Vocabulary; newIds: Int32Array } {
    const kept = topIndices(counts.subarray(0, seen.size), vocabSize, minCount);
    const words = seen.select(kept);
    const unknownId = unknownWord === undefined ? UNKNOWN : words.add(unknownWord);
    const newIds = new Int32Array(seen.size).fill(unknownId);
    kept.forEach((oldId, newId) => (newIds[oldId] = newId));
    const newCounts = new Float64Array(words.size);
    newIds.forEach((newId, oldId) => {
      if (newId !== UNKNOWN) newCounts[newId] += counts[oldId];
    });
    return { vocabulary: new Vocabulary(words, newCounts, unknownId), newIds };
  }

  static fromSaved(saved: SavedModel): Vocabulary {
    const words = wordsFromSaved(saved);
    const [unknownId] = savedArray(saved, "words.unknown", Int32Array, 1);
    if (unknownId < UNKNOWN || unknownId >= words.size) throw new ModelFileError("the word list is damaged");
    return new Vocabulary(words, savedArray(saved, "words.counts", Float64Array, words.size), unknownId);
  }

  toArrays(): Arrays {
    return {
      ...wordsToArrays(this.words),
      "words.counts": this.counts,
      "words.unknown": Int32Array.of(this.unknownId),
    };
  }

  get size(): number {
    return this.words.size;
  }

  idOf(word: string): number {
    const id = this.words.idOf(word);
    return id === UNKNOWN ? this.unknownId : id;
  }

  wordAt(id: number): string {
    return this.words.at(id);
  }
}

export function wordsToArrays(words: StringTable): Arrays {
  const { bytes, offsets } = words.toArrays();
  return { "words.bytes": bytes, "words.offsets": offsets };
}

export function wordsFromSaved(saved: SavedModel): StringTable {
  return StringTable.fromArrays(
    savedArray(saved, "words.bytes", Uint8Array),
    savedArray(saved, "words.offsets", Int32Array),
  );
}
