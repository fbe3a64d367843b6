import { type Controls, DataError } from "@woodchuck/core";
import { isModelFile, readBytes, readModel } from "@woodchuck/core/node";
import type { FeatureContext } from "../features/saved-features";
import type { LinearClassifier } from "../linear/linear-classifier";
import { classifierLoaders, vectorLoaders } from "../loaders";
import type { DenseWordVectors } from "../vectors/dense-word-vectors";
import type { SparseWordVectors } from "../vectors/sparse-word-vectors";
import { importWord2vec } from "../vectors/word2vec-import";

export function loadClassifier(path: string, context?: FeatureContext): Promise<LinearClassifier> {
  return readModel(path, classifierLoaders(context));
}

/** Opens a `.wck`, word2vec or GloVe file. */
export async function loadWordVectors(
  path: string,
  controls: Controls = {},
): Promise<DenseWordVectors | SparseWordVectors> {
  if (await isModelFile(path)) return readModel(path, vectorLoaders);
  try {
    return await importWord2vec(readBytes(path), controls);
  } catch (error) {
    throw error instanceof DataError ? new DataError(`${path}: ${error.message}`, { cause: error }) : error;
  }
}
