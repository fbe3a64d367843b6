import { type LinearTask, scoreColumns } from "@woodchuck/classic";
import type { ProgressMeter } from "@woodchuck/core";
import type { Matrix, Optimizer, TensorOps } from "../ops/tensor-ops";
import { type OptimizerName, optimizers, updateRule } from "../optimizers/rules";
import type { Batch, Batches } from "./batches";

export interface Descent {
  readonly optimizer: OptimizerName;
  readonly learningRate: number;
  readonly batchSize: number;
  readonly l1: number;
  readonly l2: number;
}

/** Logistic regression as tensor ops: logits = features × weights, with the bias as the first row. */
export class LogisticRegression {
  readonly weights: Matrix;
  private readonly update: Optimizer;
  private readonly labelWeights: Matrix;
  private steps = 0;

  constructor(
    private readonly ops: TensorOps,
    private readonly task: LinearTask,
    private readonly descent: Descent,
  ) {
    const { featureCount, targets, labelWeights } = task;
    this.weights = ops.parameter(1 + featureCount, scoreColumns(targets), initialBias(task));
    this.labelWeights = ops.parameter(1, targets.labelCount, labelWeights);
    this.update = ops.optimizer(this.weights, updateRule(descent));
  }

  /** One pass of gradient descent. Returns the mean loss, without the penalties. */
  async trainEpoch(examples: Batches, order: Int32Array, meter: ProgressMeter): Promise<number> {
    const { ops } = this;
    const { optimizer, learningRate } = this.descent;
    const loss = ops.parameter(1, 1);
    for (const index of order) {
      const batch = examples.at(index);
      const rate = learningRate * (optimizers[optimizer].correction?.(++this.steps) ?? 1);
      ops.tidy(() => {
        const logitGradient = this.forward(batch, loss);
        this.update.step(ops.sparseProductGradient(batch, logitGradient), rate, batch);
      });
      if (meter.advance(batch.rowStarts.length - 1)) await meter.pause();
    }
    return (await ops.read(loss))[0] / examples.exampleCount;
  }

  async meanLoss(examples: Batches): Promise<number> {
    const { ops } = this;
    const loss = ops.parameter(1, 1);
    for (let index = 0; index < examples.count; index++) {
      const batch = examples.at(index);
      ops.tidy(() => this.forward(batch, loss));
    }
    return (await ops.read(loss))[0] / examples.exampleCount;
  }

  /** Adds the batch's loss to `total`, and returns the gradient of the logits. */
  private forward(batch: Batch, total: Matrix): Matrix {
    const { ops, labelWeights } = this;
    const logits = ops.sparseProduct(batch, this.weights);
    return this.task.targets.multiLabel
      ? ops.multiLabelCrossEntropy(logits, batch, labelWeights, total)
      : ops.crossEntropy(logits, batch.labels, labelWeights, total);
  }
}

/** Independent labels start at their log-odds. From zero, the first features seen would learn that all are rare. */
function initialBias({ targets, labelWeights, matrix: { rowCount } }: LinearTask): Float32Array | undefined {
  if (!targets.multiLabel) return undefined;
  const counts = new Int32Array(targets.labelCount);
  for (const label of targets.labels.subarray(0, targets.starts[rowCount])) counts[label]++;
  return labelWeights.map((weight, label) =>
    Math.log((weight * counts[label] + 0.5) / (rowCount - counts[label] + 0.5)),
  );
}
