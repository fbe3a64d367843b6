import { decodeModel, type Loaders } from "@woodchuck/core";
import { tokenizerLoaders } from "@woodchuck/text";
import { embed } from "./features/measures/model-sources";
import type { FeatureModel } from "./features/options";
import type { PartLoaders } from "./features/saved-features";
import { classifierLoaders } from "./linear/loaders";
import { DenseWordVectors } from "./vectors/dense-word-vectors";
import { SparseWordVectors } from "./vectors/sparse-word-vectors";

export const vectorLoaders: Loaders<DenseWordVectors | SparseWordVectors> = {
  "word-vectors": DenseWordVectors.fromSaved,
  "sparse-word-vectors": SparseWordVectors.fromSaved,
};

/** Opens what a classifier may hold: a BPE tokenizer, word vectors and other classifiers. */
export const embeddedParts: PartLoaders = {
  tokenizer: tokenizerLoaders.bpe,
  model: (file, context) =>
    embed(decodeModel<FeatureModel>(file, { ...classifierLoaders(context), ...vectorLoaders })),
};

/** Opens word vectors from the bytes of their file. */
export function decodeWordVectors(file: Uint8Array | ArrayBuffer): DenseWordVectors | SparseWordVectors {
  return decodeModel(file, vectorLoaders);
}
