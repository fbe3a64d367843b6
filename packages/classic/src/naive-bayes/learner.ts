import { DataError, type SparseMatrix } from "@woodchuck/core";
import type { LabelledMatrix, LinearLearner, LinearParameters, LinearTask } from "../linear/learner";
import { exampleCount, labelSizes } from "../linear/targets";

export interface NaiveBayesSettings {
  readonly alpha: number;
  /** Whether a feature's absence is evidence too. Every value must then be 0 or 1. */
  readonly bernoulli: boolean;
}

/** Naive Bayes with add-α smoothing, as a linear model: a label's score is ln P(label, document). */
export function naiveBayesLearner(settings: NaiveBayesSettings): LinearLearner {
  return {
    probabilistic: true,
    stopsEarly: false,
    countsOnly: true,
    fit: (task) => Promise.resolve({ ...fit(task, settings), training: {} }),
  };
}

/** The sum of each feature's values in each label's examples: a row per label, and a column per feature. */
function sumByLabel({ matrix, featureCount, targets }: LabelledMatrix): Float64Array[] {
  const { labelCount, starts, labels } = targets;
  // Features are numbered from the commonest, so most additions fall at the start of a row, and in the cache.
  const sums = Array.from({ length: labelCount }, () => new Float64Array(featureCount));
  for (let row = 0; row < matrix.rowCount; row++)
    for (let at = starts[row]; at < starts[row + 1]; at++) addRow(matrix, row, sums[labels[at]]);
  return sums;
}

function addRow({ rowStarts, columns, values }: SparseMatrix, row: number, sums: Float64Array): void {
  for (let entry = rowStarts[row], end = rowStarts[row + 1]; entry < end; entry++) {
    if (values[entry] < 0)
      throw new DataError("Naive Bayes counts, so it cannot take negative feature values; try svm or logreg");
    sums[columns[entry]] += values[entry];
  }
}

/** The sum of each feature's values. Where each example has one label, the labels' sums add up to it. */
function sumByFeature({ matrix, featureCount, targets }: LabelledMatrix, sums: Float64Array[]): Float64Array {
  const totals = new Float64Array(featureCount);
  if (targets.multiLabel) for (let row = 0; row < matrix.rowCount; row++) addRow(matrix, row, totals);
  else
    for (const own of sums)
      for (let feature = 0; feature < featureCount; feature++) totals[feature] += own[feature];
  return totals;
}

function fit(task: LinearTask, settings: NaiveBayesSettings): LinearParameters {
  const { featureCount, targets, labelWeights } = task;
  const sums = sumByLabel(task);
  const totals = sumByFeature(task, sums);
  const sizes = Float64Array.from(labelSizes(targets));
  const own = likelihoods(sums, sizes, totals, settings);
  const weighted = sizes.map((size, label) => size * labelWeights[label]);
  // A label that these examples lack, as a fold may, gets a small prior rather than none.
  const logSize = (size: number) => Math.log(size || 0.5);
  if (!targets.multiLabel) {
    const all = weighted.reduce((sum, size) => sum + size, 0);
    return { ...own, bias: own.bias.map((bias, label) => bias + logSize(weighted[label]) - Math.log(all)) };
  }

  // Each label's score is the log-odds of its examples against all others.
  for (const row of sums)
    for (let feature = 0; feature < featureCount; feature++) row[feature] = totals[feature] - row[feature];
  const restSizes = sizes.map((size) => exampleCount(targets) - size);
  const rest = likelihoods(sums, restSizes, totals, settings);
  return {
    weights: own.weights.map((weight, at) => weight - rest.weights[at]),
    base: own.base.map((base, label) => base - rest.base[label]),
    bias: own.bias.map(
      (bias, label) => bias - rest.bias[label] + logSize(weighted[label]) - logSize(restSizes[label]),
    ),
  };
}

/**
 * ln P(document | label), where n is a feature's sum in the label, and V the number of features that occur:
 *
 *     multinomial   Σ x ln((n + α) / (Σn + αV))
 *     Bernoulli     Σ x ln(p / (1 − p)) + Σ ln(1 − p),  with p = (n + α) / (examples + 2α)
 *
 * `base` is the weight of a feature with n = 0, and `weights` what each has above that.
 */
function likelihoods(
  sums: readonly Float64Array[],
  sizes: Float64Array,
  totals: Float64Array,
  { alpha, bernoulli }: NaiveBayesSettings,
) {
  const labelCount = sizes.length;
  const weights = new Float32Array(totals.length * labelCount);
  const masses = new Float64Array(labelCount);
  const bias = new Float64Array(labelCount);
  let vocabulary = 0;
  for (let feature = 0; feature < totals.length; feature++) {
    if (totals[feature] === 0) continue;
    vocabulary++;
    for (let label = 0, at = feature * labelCount; label < labelCount; label++, at++) {
      const n = sums[label][feature];
      if (n <= 0) continue;
      const absence = bernoulli ? Math.log1p(-n / (sizes[label] + alpha)) : 0;
      weights[at] = Math.log1p(n / alpha) - absence;
      bias[label] += absence;
      masses[label] += n;
    }
  }
  const base = sizes.map((size, label) =>
    Math.log(alpha / (bernoulli ? size + alpha : masses[label] + alpha * Math.max(1, vocabulary))),
  );
  if (bernoulli)
    sizes.forEach(
      (size, label) => (bias[label] += vocabulary * Math.log((size + alpha) / (size + 2 * alpha))),
    );
  return { weights, base, bias };
}
