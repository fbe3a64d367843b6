import { statSync } from "node:fs";
import { DataError } from "@woodchuck/core";
import { isModelFile, readBytes, readModel } from "@woodchuck/core/node";
import type { FeatureContext } from "../features/saved-features";
import type { LinearClassifier } from "../linear/linear-classifier";
import { classifierLoaders } from "../linear/loaders";
import { embeddedParts } from "../linear/embedded-parts";
import { vectorLoaders } from "../loaders";
import type { DenseWordVectors } from "../vectors/dense-word-vectors";
import type { SparseWordVectors } from "../vectors/sparse-word-vectors";
import { importWord2vec, type VectorImportOptions } from "../vectors/files/import";

export function loadClassifier(path: string, context?: FeatureContext): Promise<LinearClassifier> {
  return readModel(path, classifierLoaders({ parts: embeddedParts, ...context }));
}

/** Opens a `.wck`, word2vec, GloVe or fastText `.vec` file. `vocabSize` applies to all but `.wck`. */
export async function loadWordVectors(
  path: string,
  options: VectorImportOptions = {},
): Promise<DenseWordVectors | SparseWordVectors> {
  if (await isModelFile(path)) return readModel(path, vectorLoaders);
  try {
    return await importWord2vec(readBytes(path), {
      ...options,
      fileBytes: statSync(path, { throwIfNoEntry: false })?.size,
    });
  } catch (error) {
    throw error instanceof DataError ? new DataError(`${path}: ${error.message}`, { cause: error }) : error;
  }
}
