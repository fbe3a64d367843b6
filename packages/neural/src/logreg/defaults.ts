import type { TrainingData } from "@woodchuck/classic";
import type { SparseMatrix } from "@woodchuck/core";
import { optimizers } from "../optimizers/rules";
import type { Descent } from "./model";
import type { LogregSettings } from "./options";

/** Learning rates for rows of length 1, chosen on held-out parts of several training sets. */
const RATES = { sgd: 4, momentum: 2, adagrad: 2, rmsprop: 0.05, adam: 0.05 };

/** The batch size that the rates were chosen at. Smaller batches take more steps, and so shorter ones. */
const TUNED_BATCH_SIZE = 64;

/** Fills in the settings that depend on the data. */
export function descentFor(
  settings: LogregSettings,
  { classes, matrix }: TrainingData,
): Descent & { epochs: number; patience: number; fewestEpochs: number } {
  const batchSize = Math.min(settings.batchSize || Infinity, classes.length);
  const epochsFor = (steps: number) =>
    Math.ceil(steps / Math.ceil(classes.length / Math.max(batchSize, TUNED_BATCH_SIZE)));
  // With one rate for all weights, rare features learn slowly and the held-out loss is noisy.
  const adaptive = optimizers[settings.optimizer].square !== undefined;
  return {
    ...settings,
    batchSize,
    learningRate: settings.learningRate ?? defaultRate(settings, batchSize, matrix),
    epochs: settings.epochs ?? Math.max(30, epochsFor(adaptive ? 300 : 3000)),
    patience: settings.patience ?? Math.max(2, epochsFor(adaptive ? 20 : 500)),
    // A small holdout can favour an early epoch by chance.
    fewestEpochs: settings.epochs === undefined ? epochsFor(adaptive ? 100 : 1000) : 1,
  };
}

function defaultRate(
  { optimizer, weighting }: LogregSettings,
  batchSize: number,
  matrix: SparseMatrix,
): number {
  const squaredLength = weighting === "tfidf" ? 1 : meanSquaredLength(matrix);
  const scale = Math.min(1, batchSize / TUNED_BATCH_SIZE) / squaredLength;
  // AdaGrad's steps shorten by themselves as they grow in number.
  if (optimizer === "adagrad") return RATES.adagrad / Math.sqrt(squaredLength);
  return RATES[optimizer] * (optimizers[optimizer].square ? Math.sqrt(scale) : scale);
}

function meanSquaredLength({ values, rowStarts, rowCount }: SparseMatrix): number {
  return values.subarray(0, rowStarts[rowCount]).reduce((sum, value) => sum + value * value, 0) / rowCount;
}
