import { ModelFileError, type Provenance, savedArray, type SavedModel, Vocabulary } from "@woodchuck/core";
import { type Preprocessor, preprocessorFromSaved } from "@woodchuck/text";
import { type CharNgramRows, charNgramsFromSaved, charNgramsToArrays, composeVector } from "./char-ngrams";
import { type TermWeighting, weightingFromSaved, weightingToArrays } from "./document-vectors";
import { DenseRows } from "./rows/dense-rows";
import { VectorModel } from "./vector-model";

/** What some trainers keep beside the words' vectors. All of it is saved. */
export interface DenseExtras {
  /** Gives vectors to words outside the vocabulary. The rows of those inside it already include their n-grams. */
  readonly charNgrams?: CharNgramRows;
  /** Replaces smooth inverse frequency in `documentVector`. */
  readonly termWeighting?: TermWeighting;
  /** Arrays by name that queries do not read, such as the output vectors that continued training needs. */
  readonly kept?: Readonly<Record<string, Float32Array>>;
}

const KEPT = "kept.";

/** Word vectors held as one matrix. */
export class DenseWordVectors extends VectorModel {
  constructor(
    vocabulary: Vocabulary,
    readonly matrix: Float32Array,
    preprocessor: Preprocessor,
    provenance: Provenance,
    readonly extras: DenseExtras = {},
  ) {
    const rows = new DenseRows(matrix, matrix.length / vocabulary.size);
    super(vocabulary, rows, preprocessor, provenance, extras.termWeighting);
  }

  static fromSaved(this: void, saved: SavedModel): DenseWordVectors {
    const vocabulary = Vocabulary.fromSaved(saved);
    const matrix = savedArray(saved, "vectors", Float32Array);
    const dim = matrix.length / vocabulary.size;
    if (dim === 0 || !Number.isInteger(dim))
      throw new ModelFileError("the vectors do not match the word list");
    const kept = Object.keys(saved.arrays)
      .filter((name) => name.startsWith(KEPT))
      .map((name) => [name.slice(KEPT.length), savedArray(saved, name, Float32Array)] as const);
    return new DenseWordVectors(vocabulary, matrix, preprocessorFromSaved(saved), saved.provenance, {
      charNgrams: charNgramsFromSaved(saved, dim),
      termWeighting: weightingFromSaved(saved, vocabulary.size, dim),
      kept: Object.fromEntries(kept),
    });
  }

  toSaved(): SavedModel {
    const { charNgrams, termWeighting, kept = {} } = this.extras;
    return this.savedWith("word-vectors", {
      vectors: this.matrix,
      ...(charNgrams && charNgramsToArrays(charNgrams)),
      ...(termWeighting && weightingToArrays(termWeighting)),
      ...Object.fromEntries(Object.entries(kept).map(([name, array]) => [KEPT + name, array])),
    });
  }

  protected override compose(word: string): Float32Array | undefined {
    const { charNgrams } = this.extras;
    return charNgrams && composeVector(word, charNgrams, this.dim);
  }
}
