import type { LinearTask } from "@woodchuck/classic";
import type { SparseMatrix } from "@woodchuck/core";
import { type OptimizerName, optimizers } from "../optimizers/rules";
import type { Descent } from "./model";
import type { LogregSettings } from "./options";

/** Learning rates for rows of length 1, chosen on held-out parts of several training sets. */
const RATES = { sgd: 4, momentum: 2, adagrad: 2, "row-adagrad": 2, rmsprop: 0.05, adam: 0.05 };

/** The batch size that the rates were chosen at. Smaller batches take more steps, and so shorter ones. */
const TUNED_BATCH_SIZE = 64;

/** With more classes than this, a rate for each weight learns the rare ones sooner than a rate for each feature. */
const MANY_CLASSES = 32;

/** `epochs` alone is exact. With `patience`, it is a limit. */
export const stopsEarly = ({ epochs, patience }: LogregSettings) =>
  epochs === undefined || patience !== undefined;

/** Fills in the settings that depend on the data. */
export function descentFor(
  settings: LogregSettings,
  { matrix, targets, trial }: LinearTask,
): Descent & { epochs: number; patience: number } {
  const batchSize = Math.min(settings.batchSize || Infinity, matrix.rowCount);
  const epochsFor = (steps: number) =>
    Math.ceil(steps / Math.ceil(matrix.rowCount / Math.max(batchSize, TUNED_BATCH_SIZE)));
  const manyClasses = !targets.multiLabel && targets.labelCount > MANY_CLASSES;
  const optimizer =
    settings.optimizer !== "auto" ? settings.optimizer : manyClasses ? "adagrad" : "row-adagrad";
  // With one rate for all weights, rare features learn slowly and the held-out loss is noisy.
  const adaptive = optimizers[optimizer].square !== undefined;
  // A small holdout can favour an early epoch by chance.
  const fewestEpochs = settings.epochs === undefined ? epochsFor(adaptive ? 100 : 1000) : 1;
  const afterTrial = trial && stopsEarly(settings) ? Math.max(Number(trial.epochs), fewestEpochs) : undefined;
  const patience = settings.patience ?? Math.max(2, epochsFor(adaptive ? 20 : 500));
  return {
    ...settings,
    optimizer,
    batchSize,
    learningRate: settings.learningRate ?? defaultRate(optimizer, batchSize, matrix),
    epochs: afterTrial ?? settings.epochs ?? Math.max(30, epochsFor(adaptive ? 300 : 3000)),
    patience: stopsEarly(settings) ? patience : Infinity,
  };
}

function defaultRate(optimizer: OptimizerName, batchSize: number, matrix: SparseMatrix): number {
  const squaredLength = meanSquaredLength(matrix) || 1;
  const scale = Math.min(1, batchSize / TUNED_BATCH_SIZE) / squaredLength;
  // AdaGrad's steps shorten by themselves as they grow in number.
  if (optimizers[optimizer].square?.decay === 1) return RATES[optimizer] / Math.sqrt(squaredLength);
  return RATES[optimizer] * (optimizers[optimizer].square ? Math.sqrt(scale) : scale);
}

function meanSquaredLength({ values, rowStarts, rowCount }: SparseMatrix): number {
  let sum = 0;
  for (let entry = 0, end = rowStarts[rowCount]; entry < end; entry++) sum += values[entry] * values[entry];
  return sum / rowCount;
}
