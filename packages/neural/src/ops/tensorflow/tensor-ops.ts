import type { OutputLayer, RecurrentLayer } from "../dense-ops";
import type { Unrolled } from "../reference/recurrent";
import { type Tensor, tensorOf, type Variable, wrap } from "../reference/runtime";
import { ReferenceTensorOps } from "../reference/tensor-ops";
import type { Matrix } from "../tensor-ops";
import { unrollLstm } from "./lstm";
import { keepFreedMemory, type NativeRuntime, withPlainProducts } from "./native";
import { unshiftedSoftmax } from "./output-layer";

/** The reference, with fewer and larger native ops where a language model spends its time. */
export class TensorflowOps extends ReferenceTensorOps {
  private readonly native: NativeRuntime;

  constructor(stock: NativeRuntime) {
    const native = withPlainProducts(stock);
    super(native);
    this.native = native;
    keepFreedMemory(native);
  }

  override outputLoss(
    hidden: Matrix,
    layer: OutputLayer,
    targets: Int32Array,
    options: { total: Matrix; scale: number; offsets?: Float32Array },
  ): { hidden: Matrix; table: Matrix; bias: Matrix } {
    const { tf } = this.native;
    const gradients = tf.tidy(() => {
      const softmax = unshiftedSoftmax(this.native, tensorOf(hidden), layer, targets, options.offsets);
      if (!softmax) return undefined;
      (options.total as Variable).add(tf.neg(tf.sum(softmax.logProbabilities)));
      return softmax.gradients(options.scale);
    });
    if (!gradients) return super.outputLoss(hidden, layer, targets, options);
    return { hidden: wrap(gradients.hidden), table: wrap(gradients.table), bias: wrap(gradients.bias) };
  }

  override logProbabilities(hidden: Matrix, layer: OutputLayer, targets: Int32Array): Matrix {
    const scores = this.native.tf.tidy(
      () => unshiftedSoftmax(this.native, tensorOf(hidden), layer, targets)?.logProbabilities,
    );
    return scores ? wrap(scores) : super.logProbabilities(hidden, layer, targets);
  }

  override clip(gradients: readonly Matrix[], maxNorm: number): Matrix[] {
    const { tf, run } = this.native;
    const halfSquares = tf.addN(gradients.map((gradient) => run("L2Loss", [tensorOf(gradient)])[0]));
    const factor = maxNorm / Math.sqrt(2 * halfSquares.dataSync()[0]);
    return gradients.map((gradient) => (factor >= 1 ? gradient : wrap(tf.mul(tensorOf(gradient), factor))));
  }

  protected override unroll(layer: RecurrentLayer, projected: Tensor, resets: Int32Array): Unrolled {
    if (layer.cell !== "lstm") return super.unroll(layer, projected, resets);
    const inputs = { projected, weights: tensorOf(layer.weights), resets };
    return unrollLstm(this.native, inputs, layer.state as Variable[]);
  }
}
