import type { CellStep } from "../reference/cells";
import { unroll, type Unrolled } from "../reference/recurrent";
import type { Tensor, Variable } from "../reference/runtime";
import type { NativeRuntime } from "./native";

/** An LSTM layer with one native op for each step's gates, and one for their gradients. */
export function unrollLstm(
  runtime: NativeRuntime,
  { projected, weights, resets }: { projected: Tensor; weights: Tensor; resets: Int32Array },
  carried: readonly Variable[],
): Unrolled {
  const { tf } = runtime;
  // TensorFlow's gates are i, g, f, o. The swap is its own inverse.
  const swapGates = (matrix: Tensor) => {
    const [first, second, third, fourth] = tf.split(matrix, 4, 1);
    return tf.concat([first, third, second, fourth], 1);
  };
  const inputs = { projected: swapGates(projected), weights: swapGates(weights), resets };
  const { outputs, gradients } = unroll(tf, blockCell(runtime, carried[0]), inputs, carried);
  return {
    outputs,
    gradients(upstream) {
      const swapped = gradients(upstream);
      return { projected: swapGates(swapped.projected), weights: swapGates(swapped.weights) };
    },
  };
}

/**
 * The native cell multiplies [input, h] by one matrix. With the identity for an input, and x stacked on W for
 * that matrix, the product is x + hW. Its sibling for whole sequences can neither take x nor reset a stream.
 */
function blockCell({ tf, run }: NativeRuntime, { rows: streams, columns: units }: Variable): CellStep {
  const identity = tf.eye(streams);
  const noPeephole = tf.zeros([units]);
  const unused = [noPeephole, noPeephole, noPeephole, tf.zeros([4 * units])];
  const firstRows = tf.range(0, streams, 1, "int32");
  let stacked: Tensor | undefined;
  return (x, [h, c], weights) => {
    // Later steps may overwrite x, because the gradient op only checks this matrix's shape.
    stacked = stacked ? run("InplaceUpdate", [stacked, firstRows, x])[0] : tf.concat([x, weights]);
    const inputs = [identity, c, h, stacked, ...unused];
    const settings = { forget_bias: 0, cell_clip: -1, use_peephole: false };
    const results = run("LSTMBlockCell", inputs, 7, settings);
    return {
      state: [results[6], results[1]],
      backward([dh, dNextC]) {
        const known = [...inputs, ...results.slice(0, 6), dNextC, dh];
        const [dc, dSums] = run("LSTMBlockCellGrad", known, 5, { use_peephole: false });
        return { x: dSums, u: dSums, direct: [undefined, dc] };
      },
    };
  };
}
