import { decodeModel } from "@woodchuck/core";
import { LinearClassifier } from "./linear/linear-classifier";
import { DenseWordVectors } from "./vectors/dense-word-vectors";

export const classifierLoaders = { "linear-classifier": LinearClassifier.fromSaved };
export const vectorLoaders = { "word-vectors": DenseWordVectors.fromSaved };

/** Opens a classifier from the bytes of its file. */
export function decodeClassifier(file: Uint8Array | ArrayBuffer): LinearClassifier {
  return decodeModel(file, classifierLoaders);
}

/** Opens word vectors from the bytes of their file. */
export function decodeWordVectors(file: Uint8Array | ArrayBuffer): DenseWordVectors {
  return decodeModel(file, vectorLoaders);
}
