import { decodeModel, type Loaders } from "@woodchuck/core";
import { DenseWordVectors } from "./vectors/dense-word-vectors";
import { SparseWordVectors } from "./vectors/sparse-word-vectors";

export const vectorLoaders: Loaders<DenseWordVectors | SparseWordVectors> = {
  "word-vectors": DenseWordVectors.fromSaved,
  "sparse-word-vectors": SparseWordVectors.fromSaved,
};

/** Opens word vectors from the bytes of their file. */
export function decodeWordVectors(file: Uint8Array | ArrayBuffer): DenseWordVectors | SparseWordVectors {
  return decodeModel(file, vectorLoaders);
}
