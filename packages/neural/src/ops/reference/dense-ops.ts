import { randomAt } from "@woodchuck/core";
import {
  type Activation,
  type DenseOps,
  type Dropout,
  NO_TARGET,
  type OutputLayer,
  type RecurrentLayer,
  type RecurrentPass,
} from "../dense-ops";
import type { Matrix } from "../tensor-ops";
import { activated, beforeActivation } from "./activations";
import { cellSteps } from "./cells";
import { unroll, type Unrolled } from "./recurrent";
import { column, type Runtime, type Tensor, tensorOf, type Variable, wrap } from "./runtime";
import { Picks, softmaxLoss } from "./softmax";

/** `DenseOps` in stock TensorFlow.js ops, for any of its backends. */
export class ReferenceDenseOps implements DenseOps {
  constructor(protected readonly runtime: Runtime) {}

  product(a: Matrix, b: Matrix, { transpose, bias }: { transpose?: "a" | "b"; bias?: Matrix } = {}): Matrix {
    const { tf } = this.runtime;
    const product = tf.matMul(tensorOf(a), tensorOf(b), transpose === "a", transpose === "b");
    return wrap(bias ? tf.add(product, tensorOf(bias)) : product);
  }

  columnSums(matrix: Matrix): Matrix {
    return wrap(this.runtime.tf.sum(tensorOf(matrix), 0, true));
  }

  add(a: Matrix, b: Matrix): Matrix {
    return wrap(this.runtime.tf.add(tensorOf(a), tensorOf(b)));
  }

  reshape(matrix: Matrix, columns: number): Matrix {
    return wrap(this.runtime.tf.reshape(tensorOf(matrix), [-1, columns]));
  }

  activate(matrix: Matrix, activation: Activation): Matrix {
    return wrap(activated(this.runtime.tf, activation, tensorOf(matrix)));
  }

  activateGradient(result: Matrix, upstream: Matrix, activation: Activation): Matrix {
    return wrap(beforeActivation(this.runtime.tf, activation, tensorOf(result), tensorOf(upstream)));
  }

  dropout(matrix: Matrix, { rate, seed, period }: Dropout): Matrix {
    const { tf } = this.runtime;
    const { rows, columns } = matrix;
    const bound = Math.floor(rate * 2 ** 32);
    const mask = new Float32Array(rows * columns);
    const drawn = Math.min(rows, period) * columns;
    const kept = 1 / (1 - rate);
    for (let index = 0; index < drawn; index++) mask[index] = Number(randomAt(seed, index) >= bound) * kept;
    for (let start = drawn; start < mask.length; start += drawn) mask.copyWithin(start, 0, drawn);
    return wrap(tf.mul(tensorOf(matrix), tf.tensor2d(mask, [rows, columns])));
  }

  recurrent(layer: RecurrentLayer, projected: Matrix, resets: Int32Array): RecurrentPass {
    const { outputs, gradients } = this.unroll(layer, tensorOf(projected), resets);
    return {
      outputs: wrap(outputs),
      gradients(upstream) {
        const { projected, weights } = gradients(tensorOf(upstream));
        return { projected: wrap(projected), weights: wrap(weights) };
      },
    };
  }

  outputLoss(
    hidden: Matrix,
    layer: OutputLayer,
    targets: Int32Array,
    { total, scale, offsets }: { total: Matrix; scale: number; offsets?: Float32Array },
  ): { hidden: Matrix; table: Matrix; bias: Matrix } {
    const { tf } = this.runtime;
    const { counted, losses, gradient } = this.outputSoftmax(hidden, layer, targets, offsets);
    (total as Variable).add(tf.sum(losses));
    // The rows' weights go on the narrow side of each product, to save a pass over the logits.
    const weights = tf.mul(counted, scale);
    const dLogits = gradient();
    return {
      hidden: wrap(tf.mul(tf.matMul(dLogits, tensorOf(layer.table)), weights)),
      table: wrap(tf.matMul(dLogits, tf.mul(tensorOf(hidden), weights), true)),
      bias: wrap(tf.reshape(tf.matMul(tf.reshape(weights, [1, -1]), dLogits), [-1, 1])),
    };
  }

  logProbabilities(hidden: Matrix, layer: OutputLayer, targets: Int32Array): Matrix {
    return wrap(this.runtime.tf.sub(0, this.outputSoftmax(hidden, layer, targets).losses));
  }

  clip(gradients: readonly Matrix[], maxNorm: number): Matrix[] {
    const { tf } = this.runtime;
    const tensors = gradients.map(tensorOf);
    const norm = tf.sqrt(tf.addN(tensors.map((tensor) => tf.sum(tf.square(tensor)))));
    const factor = tf.minimum(1, tf.div(maxNorm, norm));
    return tensors.map((tensor) => wrap(tf.mul(tensor, factor)));
  }

  protected unroll(layer: RecurrentLayer, projected: Tensor, resets: Int32Array): Unrolled {
    const { tf } = this.runtime;
    const inputs = { projected, weights: tensorOf(layer.weights), resets };
    return unroll(tf, cellSteps[layer.cell](tf, layer.activation), inputs, layer.state as Variable[]);
  }

  protected softmaxLoss(logits: Tensor, classes: Int32Array): { losses: Tensor; gradient: () => Tensor } {
    return softmaxLoss(this.runtime.tf, logits, classes);
  }

  /** `counted` is 0 in the rows that pad, and 1 elsewhere. `gradient` does not yet allow for it. */
  private outputSoftmax(hidden: Matrix, layer: OutputLayer, targets: Int32Array, offsets?: Float32Array) {
    const { tf } = this.runtime;
    const classes = targets.map((target) => Math.max(target, 0));
    const counted = column(
      tf,
      Float32Array.from(targets, (target) => Number(target !== NO_TARGET)),
    );
    const bias = offsets ? tf.add(tensorOf(layer.bias), column(tf, offsets)) : tensorOf(layer.bias);
    let logits = tensorOf(
      this.product(hidden, layer.table, { transpose: "b", bias: wrap(tf.reshape(bias, [1, -1])) }),
    );
    if (offsets) {
      const own = Float32Array.from(classes, (target) => offsets[target]);
      logits = new Picks(tf, classes, offsets.length).subtract(logits, column(tf, own));
    }
    const { losses, gradient } = this.softmaxLoss(logits, classes);
    return { counted, losses: tf.mul(losses, counted), gradient };
  }
}
