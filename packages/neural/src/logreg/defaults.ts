import type { TrainingData } from "@woodchuck/classic";
import type { Descent } from "./model";
import type { LogregSettings } from "./options";

const RATES = { sgd: 10, momentum: 1, adagrad: 0.5, rmsprop: 0.03, adam: 0.03 };

/** Fills in the settings that depend on the data. */
export function descentFor(
  settings: LogregSettings,
  { classes }: TrainingData,
): Descent & { epochs: number } {
  const batchSize = Math.min(settings.batchSize || Infinity, classes.length);
  const stepsPerEpoch = Math.ceil(classes.length / batchSize);
  return {
    ...settings,
    batchSize,
    learningRate: settings.learningRate ?? RATES[settings.optimizer],
    epochs: settings.epochs ?? Math.max(30, Math.ceil(300 / stepsPerEpoch)),
  };
}
