import { type LinearParameters, type LinearTask, scoreColumns } from "@woodchuck/classic";
import type { Batch } from "../classifier/batches";
import type { Network } from "../classifier/learner";
import { type ClassLoss, classLoss, initialBias } from "../classifier/loss";
import type { Matrix, Optimizer, TensorOps, UpdateRule } from "../ops/tensor-ops";

/** Logistic regression as tensor ops: logits = features × weights, with the bias as the first row. */
export class LogisticRegression implements Network {
  private readonly weights: Matrix;
  private readonly update: Optimizer;
  private readonly loss: ClassLoss;

  constructor(
    private readonly ops: TensorOps,
    task: LinearTask,
    rule: UpdateRule,
  ) {
    this.weights = ops.parameter(1 + task.featureCount, scoreColumns(task.targets), initialBias(task));
    this.loss = classLoss(ops, task);
    this.update = ops.optimizer(this.weights, rule);
  }

  step(batch: Batch, rate: number, total: Matrix): void {
    this.update.step(this.ops.sparseProductGradient(batch, this.addLoss(batch, total)), rate, batch);
  }

  /** Returns the gradient of the logits. */
  addLoss(batch: Batch, total: Matrix): Matrix {
    return this.loss(this.ops.sparseProduct(batch, this.weights), batch, total);
  }

  async read(): Promise<LinearParameters> {
    const table = await this.ops.read(this.weights);
    return { weights: table.subarray(this.weights.columns), bias: table.slice(0, this.weights.columns) };
  }
}
