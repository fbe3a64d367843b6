import {
  ModelFileError,
  type Provenance,
  savedArray,
  type SavedModel,
  type SparseMatrix,
  StringTable,
  topIndices,
  UNKNOWN,
  Vocabulary,
} from "@woodchuck/core";
import { type Preprocessor, preprocessorFromSaved } from "@woodchuck/text";
import { SparseRows } from "./rows/sparse-rows";
import { VectorModel } from "./vector-model";

export interface ContextWeight {
  readonly context: string;
  readonly weight: number;
}

/** Word vectors with a dimension for each context, of which only the values that are not zero are held. */
export class SparseWordVectors extends VectorModel {
  readonly matrix = undefined;

  constructor(
    vocabulary: Vocabulary,
    /** A row for each word and a column for each of `contextNames`. A row names a column at most once. */
    readonly weights: SparseMatrix,
    readonly contextNames: StringTable,
    preprocessor: Preprocessor,
    provenance: Provenance,
  ) {
    super(vocabulary, new SparseRows(weights, contextNames.size), preprocessor, provenance);
  }

  static fromSaved(this: void, saved: SavedModel): SparseWordVectors {
    const vocabulary = Vocabulary.fromSaved(saved);
    const rowCount = vocabulary.size;
    const rowStarts = savedArray(saved, "vectors.starts", Int32Array, rowCount + 1);
    if (!rowStarts.every((start, row) => start >= (row === 0 ? 0 : rowStarts[row - 1])))
      throw new ModelFileError("the vectors do not match the word list");
    const columns = savedArray(saved, "vectors.columns", Int32Array, rowStarts[rowCount]);
    const values = savedArray(saved, "vectors.values", Float32Array, columns.length);
    const contextNames = StringTable.fromArrays(
      savedArray(saved, "contexts.bytes", Uint8Array),
      savedArray(saved, "contexts.offsets", Int32Array),
    );
    const weights = { rowCount, rowStarts, columns, values };
    return new SparseWordVectors(
      vocabulary,
      weights,
      contextNames,
      preprocessorFromSaved(saved),
      saved.provenance,
    );
  }

  toSaved(): SavedModel {
    const { rowStarts, columns, values } = this.weights;
    const { bytes, offsets } = this.contextNames.toArrays();
    return this.savedWith("sparse-word-vectors", {
      "vectors.starts": rowStarts.subarray(0, this.size + 1),
      "vectors.columns": columns.subarray(0, rowStarts[this.size]),
      "vectors.values": values.subarray(0, rowStarts[this.size]),
      "contexts.bytes": bytes,
      "contexts.offsets": offsets,
    });
  }

  /** A word's strongest contexts, strongest first. */
  contexts(word: string, count = 10): ContextWeight[] {
    const id = this.idOf(word);
    if (id === UNKNOWN) throw this.unknownWord(word);
    const { rowStarts, columns, values } = this.weights;
    const start = rowStarts[id];
    return topIndices(values.subarray(start, rowStarts[id + 1]), count).map((at) => ({
      context: this.contextNames.at(columns[start + at]),
      weight: values[start + at],
    }));
  }
}
