import { decodeModel, encodeModel, SparseMatrixBuilder } from "@woodchuck/core";
import { Featurizer } from "../src/features/featurizer";
import { FeatureLearner } from "../src/features/learning/feature-learner";

export function learn(documents, options = {}) {
  const learner = new FeatureLearner(options);
  for (const document of documents) learner.add(document);
  return learner.finish();
}

/** A row of a matrix, as values by the names of their features. */
export function named(featurizer, { rowStarts, columns, values }, row, document?) {
  const entries = Array.from(columns.subarray(rowStarts[row], rowStarts[row + 1]), (feature, at) => [
    featurizer.nameOf(feature, document),
    values[rowStarts[row] + at],
  ]);
  return Object.fromEntries(entries);
}

export const featuresOf = (featurizer, document) =>
  named(featurizer, featurizer.count(document, new SparseMatrixBuilder()), 0, document);

export function fileOf(featurizer) {
  const provenance = { kind: "features", options: {}, training: {}, datasheet: {} };
  return encodeModel({
    provenance,
    toSaved: () => ({ structure: "features", provenance, ...featurizer.toSaved() }),
  });
}

export const reloaded = (featurizer, context?) =>
  decodeModel(fileOf(featurizer), { features: (saved) => Featurizer.fromSaved(saved, context) });

/** The features of a document, after learning from it alone and a trip through a file. */
export const extracted = (document, options, context?) =>
  featuresOf(reloaded(learn([document], options).featurizer, context), document);
