import { decodeModel, type Loaders } from "@woodchuck/core";
import type { FeatureContext } from "../features/saved-features";
import { LinearClassifier } from "./linear-classifier";

export function classifierLoaders(context: FeatureContext = {}): Loaders<LinearClassifier> {
  return { "linear-classifier": (saved) => LinearClassifier.fromSaved(saved, context) };
}

/** Opens a classifier from the bytes of its file. */
export function decodeClassifier(file: Uint8Array | ArrayBuffer, context?: FeatureContext): LinearClassifier {
  return decodeModel(file, classifierLoaders(context));
}
