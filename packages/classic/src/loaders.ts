import { decodeModel, type Loaders } from "@woodchuck/core";
import type { FeatureContext } from "./features/saved-features";
import { LinearClassifier } from "./linear/linear-classifier";
import { DenseWordVectors } from "./vectors/dense-word-vectors";
import { SparseWordVectors } from "./vectors/sparse-word-vectors";

export const vectorLoaders: Loaders<DenseWordVectors | SparseWordVectors> = {
  "word-vectors": DenseWordVectors.fromSaved,
  "sparse-word-vectors": SparseWordVectors.fromSaved,
};

/** `context` supplies what a file cannot hold: feature functions, and loaders for other packages' models. */
export function classifierLoaders(context: FeatureContext = {}): Loaders<LinearClassifier> {
  return {
    "linear-classifier": (saved) =>
      LinearClassifier.fromSaved(saved, {
        ...context,
        loaders: { ...classifierLoaders(context), ...vectorLoaders, ...context.loaders },
      }),
  };
}

/** Opens a classifier from the bytes of its file. */
export function decodeClassifier(file: Uint8Array | ArrayBuffer, context?: FeatureContext): LinearClassifier {
  return decodeModel(file, classifierLoaders(context));
}

/** Opens word vectors from the bytes of their file. */
export function decodeWordVectors(file: Uint8Array | ArrayBuffer): DenseWordVectors | SparseWordVectors {
  return decodeModel(file, vectorLoaders);
}
