import type { UpdateRule } from "../ops/tensor-ops";

interface OptimizerKind extends Pick<UpdateRule, "mean" | "square"> {
  /** Scales the learning rate at a step, counted from 1. */
  readonly correction?: (step: number) => number;
}

const ADAM_MEAN = 0.9;
const ADAM_SQUARE = 0.999;

/** Each optimiser as constants of the one `UpdateRule`. */
export const optimizers: Record<OptimizerName, OptimizerKind> = {
  sgd: {},
  momentum: { mean: { decay: 0.9, gain: 1 } },
  adagrad: { square: { decay: 1, gain: 1, epsilon: 0.5 } },
  "row-adagrad": { square: { decay: 1, gain: 1, epsilon: 0.5, perRow: true } },
  rmsprop: { square: { decay: 0.99, gain: 0.01, epsilon: 0.02 } },
  adam: {
    mean: { decay: ADAM_MEAN, gain: 1 - ADAM_MEAN },
    square: { decay: ADAM_SQUARE, gain: 1 - ADAM_SQUARE, epsilon: 0.02 },
    // Both averages start at zero (Kingma and Ba 2015, section 2).
    correction: (step) => Math.sqrt(1 - ADAM_SQUARE ** step) / (1 - ADAM_MEAN ** step),
  },
};

export const optimizerNames = ["sgd", "momentum", "adagrad", "row-adagrad", "rmsprop", "adam"] as const;

export type OptimizerName = (typeof optimizerNames)[number];

/** The rule for gradients that are means over `batchSize` examples. Its epsilon shrinks with them. */
export function updateRule({
  optimizer,
  batchSize,
  l1,
  l2,
}: {
  optimizer: OptimizerName;
  batchSize: number;
  l1: number;
  l2: number;
}): UpdateRule {
  const { mean, square } = optimizers[optimizer];
  return { mean, square: square && { ...square, epsilon: square.epsilon / batchSize }, l1, l2 };
}

/** A network's gradients are far smaller than a linear model's, so its epsilon must be too. */
const NETWORK_EPSILON = 1e-7;

/** The rule for a network with hidden layers. `l2` is added to the mean loss. */
export function networkRule(optimizer: OptimizerName, l2: number): UpdateRule {
  const { mean, square } = optimizers[optimizer];
  return { mean, square: square && { ...square, epsilon: NETWORK_EPSILON }, l1: 0, l2 };
}
