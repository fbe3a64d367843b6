import type { ProgressMeter } from "@woodchuck/core";
import type { Matrix, Optimizer, TensorOps } from "../ops/tensor-ops";
import { type OptimizerName, optimizers, updateRule } from "../optimizers/rules";
import type { Batches } from "./batches";

export interface Descent {
  readonly optimizer: OptimizerName;
  readonly learningRate: number;
  readonly batchSize: number;
  readonly l1: number;
  readonly l2: number;
}

/** Logistic regression as tensor ops: logits = features × weights, with the bias as the last row. */
export class LogisticRegression {
  readonly weights: Matrix;
  private readonly update: Optimizer;
  private steps = 0;

  constructor(
    private readonly ops: TensorOps,
    featureCount: number,
    columns: number,
    private readonly descent: Descent,
  ) {
    this.weights = ops.parameter(featureCount + 1, columns);
    this.update = ops.optimizer(this.weights, updateRule(descent));
  }

  /** One pass of gradient descent. Returns the mean loss, without the penalties. */
  async trainEpoch(examples: Batches, order: Int32Array, meter: ProgressMeter): Promise<number> {
    const { ops, weights } = this;
    const { optimizer, learningRate } = this.descent;
    const loss = ops.parameter(1, 1);
    for (const index of order) {
      const batch = examples.at(index);
      const rate = learningRate * (optimizers[optimizer].correction?.(++this.steps) ?? 1);
      ops.tidy(() => {
        const logitGradient = ops.crossEntropy(ops.sparseProduct(batch, weights), batch.classes, loss);
        this.update(batch.tableRows, ops.sparseProductGradient(batch, logitGradient), batch.shares, rate);
      });
      if (meter.advance(batch.classes.length)) await meter.pause();
    }
    return (await ops.read(loss))[0] / examples.exampleCount;
  }

  async meanLoss(examples: Batches): Promise<number> {
    const { ops, weights } = this;
    const loss = ops.parameter(1, 1);
    for (let index = 0; index < examples.count; index++) {
      const batch = examples.at(index);
      ops.tidy(() => ops.crossEntropy(ops.sparseProduct(batch, weights), batch.classes, loss));
    }
    return (await ops.read(loss))[0] / examples.exampleCount;
  }
}
