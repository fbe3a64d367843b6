import {
  argmax,
  type Classification,
  classificationOf,
  type Classifier,
  type DecisionRule,
  type Document,
  DataError,
  type Evidence,
  ModelFileError,
  type Provenance,
  savedArray,
  type SavedModel,
  SparseMatrixBuilder,
  topIndices,
} from "@woodchuck/core";
import { Featurizer } from "../features/featurizer";

export interface LinearParameters {
  /** A row for each feature, with `scoreColumns` numbers in each. */
  readonly weights: Float32Array;
  readonly bias: Float32Array;
}

/** Two classes need one score: the log-odds of the second. More have a score each. */
export const scoreColumns = (classCount: number) => (classCount === 2 ? 1 : classCount);

/** The probability of each class for the first row of `features`: σ(w·x + b), or the softmax of Wx + b. */
export function linearProbabilities(
  { weights, bias }: LinearParameters,
  features: SparseMatrixBuilder,
): Float64Array {
  const columns = bias.length;
  const scores = new Float64Array(Math.max(2, columns));
  // With one column the first class keeps the score 0, and the softmax is the sigmoid.
  const first = scores.length - columns;
  const { columns: featureIds, values } = features;
  const end = features.rowStarts[1];
  // With features in the inner loop, the cache misses on their rows overlap.
  for (let column = 0; column < columns; column++) {
    let score = bias[column];
    for (let entry = 0; entry < end; entry++)
      score += values[entry] * weights[featureIds[entry] * columns + column];
    scores[first + column] = score;
  }
  const largest = scores[argmax(scores)];
  let total = 0;
  for (let label = 0; label < scores.length; label++)
    total += scores[label] = Math.exp(scores[label] - largest);
  for (let label = 0; label < scores.length; label++) scores[label] /= total;
  return scores;
}

/** A classifier that scores each label by a weighted sum of a text's features. */
export class LinearClassifier implements Classifier {
  readonly family = "classifier";
  readonly fields = undefined;
  private readonly row = new SparseMatrixBuilder();

  constructor(
    readonly labels: readonly string[],
    readonly featurizer: Featurizer,
    readonly parameters: LinearParameters,
    readonly provenance: Provenance,
  ) {}

  static fromSaved(this: void, saved: SavedModel): LinearClassifier {
    const { labels } = saved.settings;
    if (!Array.isArray(labels) || labels.length < 2 || !labels.every((label) => typeof label === "string")) {
      throw new ModelFileError("the label list is damaged");
    }
    const featurizer = Featurizer.fromSaved(saved);
    const bias = savedArray(saved, "bias", Float32Array, scoreColumns(labels.length));
    const weights = savedArray(saved, "weights", Float32Array, featurizer.size * bias.length);
    return new LinearClassifier(labels, featurizer, { weights, bias }, saved.provenance);
  }

  get rule(): DecisionRule {
    return { multiLabel: false, thresholds: this.labels.map(() => 0) };
  }

  get featureCount(): number {
    return this.featurizer.size;
  }

  toSaved(): SavedModel {
    const { labels, featurizer, parameters, provenance } = this;
    const { settings, arrays } = featurizer.toSaved();
    return {
      structure: "linear-classifier",
      provenance,
      settings: { labels, ...settings },
      arrays: { ...arrays, ...parameters },
    };
  }

  probabilities(text: Document): Float64Array {
    if (typeof text !== "string")
      throw new DataError(`a text to classify must be a string, not ${typeof text}`);
    this.row.clear();
    return linearProbabilities(this.parameters, this.featurizer.transform(text, this.row));
  }

  classify(text: Document): Classification {
    return classificationOf(this, this.probabilities(text));
  }

  explain(text: Document, count = 5): Evidence[] {
    const label = argmax(this.probabilities(text));
    const { columns, values, entryCount } = this.row;
    const effects = values
      .slice(0, entryCount)
      .map((value, entry) => value * this.weightFor(columns[entry], label));
    return topIndices(effects, count, Number.MIN_VALUE).map((entry) => ({
      feature: this.featurizer.nameOf(columns[entry]),
      weight: effects[entry],
    }));
  }

  private weightFor(feature: number, label: number): number {
    const { weights, bias } = this.parameters;
    if (bias.length > 1) return weights[feature * bias.length + label];
    return label === 1 ? weights[feature] : -weights[feature];
  }
}
