import type { DenseOps } from "./dense-ops";

/** A matrix in a backend's memory. Only the ops that made it can use it. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
}

/**
 * Sparse rows that select from a table. Their columns are renumbered to those in use, so a gradient
 * and an update cost as much as the batch and not as much as the table.
 */
export interface SparseBatch {
  readonly rowStarts: Int32Array;
  /** For each entry, a position in `tableRows`. */
  readonly columns: Int32Array;
  readonly values: Float32Array;
  /** The table's rows in use, each once. */
  readonly tableRows: Int32Array;
}

/** The labels of a batch: row `r` has `labels` from `starts[r]` up to `starts[r + 1]`, each once. */
export interface LabelSets {
  readonly starts: Int32Array;
  readonly labels: Int32Array;
}

/**
 * Every optimiser is this update, for a weight w with gradient g and penalty share s:
 *
 *     g ← g + l2 × s × w
 *     m ← mean.decay × m + mean.gain × g           (without `mean`, m = g)
 *     v ← square.decay × v + square.gain × g²
 *     step = rate / (√v + square.epsilon)          (without `square`, step = rate)
 *     w ← w − step × m
 *
 * With `square.perRow`, a row has one v, and g² is summed over the row. That halves the memory of a
 * wide table, and takes one square root a row.
 *
 * L1 follows Tsuruoka et al. 2009. With u the sum of all step × l1 × s, and q the sum of what the
 * penalty has changed so far, w moves towards 0 by u + q (if positive) or u − q, and stops at 0.
 */
export interface UpdateRule {
  readonly mean?: { readonly decay: number; readonly gain: number };
  readonly square?: {
    readonly decay: number;
    readonly gain: number;
    readonly epsilon: number;
    readonly perRow?: boolean;
  };
  readonly l1: number;
  readonly l2: number;
}

/** Some rows of a parameter, each once, and the share s of each. */
export interface TouchedRows {
  readonly tableRows: Int32Array;
  /** Without them, s = 1. */
  readonly shares?: Float32Array;
}

export interface Optimizer {
  /** Updates the rows `touched`, or all of them. `gradient` has a row for each, and is used up. */
  step(gradient: Matrix, rate: number, touched?: TouchedRows): void;
  /** The parameters m, v, u and q, as far as the rule uses them; one of one row holds a `perRow` v. A checkpoint saves them. */
  readonly state: readonly Matrix[];
}

/** The coarse ops that models are written in. `ops/reference` defines them, and kernels must agree with it. */
export interface TensorOps extends DenseOps {
  /** A matrix that lasts until `dispose`; `values` fills its first rows, and the rest are zeros. */
  parameter(rows: number, columns: number, values?: Float32Array): Matrix;
  /** Inside `tidy` it may read a result, as it is at the call. */
  read(matrix: Matrix): Promise<Float32Array>;
  /** Replaces a parameter's numbers. */
  write(parameter: Matrix, values: Float32Array): void;
  /** Resolves once few steps are still queued, so that a loop does not run far ahead of a GPU. */
  catchUp(): Promise<void>;
  /** Runs a step, and frees the results of the ops below when it ends. */
  tidy(step: () => void): void;
  /** batch × table */
  sparseProduct(batch: SparseBatch, table: Matrix): Matrix;
  /** The gradient of `sparseProduct` for the rows `batch.tableRows`, given that of its result. */
  sparseProductGradient(batch: SparseBatch, upstream: Matrix): Matrix;
  /**
   * The gradient of the mean cross-entropy: of the sigmoid for one column of logits, or else of the
   * softmax. The summed loss is added to the 1 × 1 parameter `total`, so a step reads nothing back.
   * `classWeights` is a parameter of one row, which scales the loss of each class's examples.
   */
  crossEntropy(logits: Matrix, classes: Int32Array, classWeights: Matrix, total: Matrix): Matrix;
  /** The same for a sigmoid on each column. `labelWeights` scales a label's loss in the rows that have it. */
  multiLabelCrossEntropy(logits: Matrix, truth: LabelSets, labelWeights: Matrix, total: Matrix): Matrix;
  optimizer(parameter: Matrix, rule: UpdateRule): Optimizer;
  /** Frees every parameter, and stops any threads. */
  dispose(): void;
}
