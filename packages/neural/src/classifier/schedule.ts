import type { LinearTask } from "@woodchuck/classic";
import type { SparseMatrix } from "@woodchuck/core";
import { type OptimizerName, optimizers } from "../optimizers/rules";

/** The batch size that the rates were chosen at. Smaller batches take more steps, and so shorter ones. */
const TUNED_BATCH_SIZE = 64;

export interface Stopping {
  readonly epochs: number | undefined;
  readonly patience: number | undefined;
}

/** How gradient descent runs on one task. */
export interface Schedule {
  readonly optimizer: OptimizerName;
  readonly learningRate: number;
  readonly batchSize: number;
  readonly epochs: number;
  readonly patience: number;
}

/** What suits one kind of model. */
export interface Tuning {
  /** Learning rates for rows of length 1. */
  readonly rates: Readonly<Record<OptimizerName, number>>;
  /** How many times as long as logistic regression it trains. */
  readonly slowness: number;
}

/** `epochs` alone is exact. With `patience`, it is a limit. */
export const stopsEarly = ({ epochs, patience }: Stopping) => epochs === undefined || patience !== undefined;

/** Fills in the settings that depend on the data. */
export function scheduleFor(
  settings: Stopping & { optimizer: OptimizerName; learningRate: number | undefined; batchSize: number },
  { matrix, trial }: LinearTask,
  { rates, slowness }: Tuning,
): Schedule {
  const { optimizer } = settings;
  const batchSize = Math.min(settings.batchSize || Infinity, matrix.rowCount);
  const epochsFor = (steps: number) =>
    Math.ceil((slowness * steps) / Math.ceil(matrix.rowCount / Math.max(batchSize, TUNED_BATCH_SIZE)));
  // With one rate for all weights, rare features learn slowly and the held-out loss is noisy.
  const adaptive = optimizers[optimizer].square !== undefined;
  // A small holdout can favour an early epoch by chance.
  const fewestEpochs = settings.epochs === undefined ? epochsFor(adaptive ? 100 : 1000) : 1;
  const afterTrial = trial && stopsEarly(settings) ? Math.max(Number(trial.epochs), fewestEpochs) : undefined;
  const patience = settings.patience ?? Math.max(2, epochsFor(adaptive ? 20 : 500));
  return {
    optimizer,
    batchSize,
    learningRate: settings.learningRate ?? defaultRate(rates[optimizer], optimizer, batchSize, matrix),
    epochs: afterTrial ?? settings.epochs ?? Math.max(30, epochsFor(adaptive ? 300 : 3000)),
    patience: stopsEarly(settings) ? patience : Infinity,
  };
}

function defaultRate(
  tuned: number,
  optimizer: OptimizerName,
  batchSize: number,
  matrix: SparseMatrix,
): number {
  const squaredLength = meanSquaredLength(matrix) || 1;
  const scale = Math.min(1, batchSize / TUNED_BATCH_SIZE) / squaredLength;
  // AdaGrad's steps shorten by themselves as they grow in number.
  if (optimizers[optimizer].square?.decay === 1) return tuned / Math.sqrt(squaredLength);
  return tuned * (optimizers[optimizer].square ? Math.sqrt(scale) : scale);
}

function meanSquaredLength({ values, rowStarts, rowCount }: SparseMatrix): number {
  let sum = 0;
  for (let entry = 0, end = rowStarts[rowCount]; entry < end; entry++) sum += values[entry] * values[entry];
  return sum / rowCount;
}
