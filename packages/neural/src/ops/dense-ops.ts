import type { Matrix } from "./tensor-ops";

export const activations = ["tanh", "sigmoid", "hardtanh", "relu"] as const;
export type Activation = (typeof activations)[number];

/**
 * One step of each cell, for the projected input x, the state h (and c), and the products u = hW. Both x and u
 * have a block of columns for each gate, in the order that the gates appear here:
 *
 *     elman   h′ = activation(x + u)
 *     gru     r = σ(xr + ur)   z = σ(xz + uz)   n = tanh(xn + r un)   h′ = (1 − z) n + z h
 *     lstm    i, f = σ(x + u)   g = tanh(xg + ug)   o = σ(xo + uo)   c′ = f c + i g   h′ = o tanh(c′)
 */
export const cells = {
  lstm: { gates: 4, states: 2 },
  gru: { gates: 3, states: 1 },
  elman: { gates: 1, states: 1 },
} as const;
export type Cell = keyof typeof cells;

export interface RecurrentLayer {
  readonly cell: Cell;
  /** For `elman`. */
  readonly activation: Activation;
  /** W: units × (gates × units). */
  readonly weights: Matrix;
  /** h, and for `lstm` c: parameters with a row for each stream. They are left holding the last step's state. */
  readonly state: readonly Matrix[];
}

export interface RecurrentPass {
  /** h after each step. */
  readonly outputs: Matrix;
  /** Backpropagation through these steps only. Call it at most once, in the same `tidy`. */
  gradients(upstream: Matrix): { projected: Matrix; weights: Matrix };
}

/** Logits are hidden × tableᵀ + biasᵀ. Both have a row for each word, so that sampling gathers rows. */
export interface OutputLayer {
  readonly table: Matrix;
  /** One column. */
  readonly bias: Matrix;
}

/** The target of a row that only pads a batch. It has no loss and no gradient, and its log-probability is 0. */
export const NO_TARGET = -1;

export interface Dropout {
  readonly rate: number;
  readonly seed: number;
  /** Rows this far apart share a mask. The number of streams gives each one mask for all its steps. */
  readonly period: number;
}

/** The ops of networks with hidden layers. Unless one says otherwise, it leaves its arguments as they were. */
export interface DenseOps {
  /** a × b, with at most one of them transposed, plus a `bias` of one row. */
  product(a: Matrix, b: Matrix, options?: { transpose?: "a" | "b"; bias?: Matrix }): Matrix;
  /** One row: the gradient of a bias. */
  columnSums(matrix: Matrix): Matrix;
  add(a: Matrix, b: Matrix): Matrix;
  /** The same numbers in the same order, in rows of another length. It may share the argument's memory. */
  reshape(matrix: Matrix, columns: number): Matrix;
  activate(matrix: Matrix, activation: Activation): Matrix;
  /** The gradient of `activate`, from its result. */
  activateGradient(result: Matrix, upstream: Matrix, activation: Activation): Matrix;
  /**
   * Zeroes the number in row r and column c if randomAt(seed, (r mod period) × columns + c) < ⌊rate × 2³²⌋, and
   * divides the rest by 1 − rate. It is its own gradient.
   */
  dropout(matrix: Matrix, dropout: Dropout): Matrix;
  /**
   * Runs a layer over several streams at once. Row t × streams + s of `projected` is stream s at step t, already
   * multiplied by the input weights and with the bias added. Where `resets` is 1, that step starts from zeros.
   */
  recurrent(layer: RecurrentLayer, projected: Matrix, resets: Int32Array): RecurrentPass;
  /**
   * The output layer with its softmax cross-entropy. Adds the summed loss to the 1 × 1 parameter `total`, and
   * gives the gradients of `scale` × that loss. A sampled softmax passes `offsets`, one for each row of the
   * table, which are added to every logit but a row's target's.
   */
  outputLoss(
    hidden: Matrix,
    layer: OutputLayer,
    targets: Int32Array,
    options: { total: Matrix; scale: number; offsets?: Float32Array },
  ): { hidden: Matrix; table: Matrix; bias: Matrix };
  /** One column: ln softmax(logits) at each row's target. */
  logProbabilities(hidden: Matrix, layer: OutputLayer, targets: Int32Array): Matrix;
  /** The gradients, scaled down together if their global norm is above `maxNorm`. It uses up its arguments. */
  clip(gradients: readonly Matrix[], maxNorm: number): Matrix[];
}
