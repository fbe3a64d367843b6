import type { UpdateRule } from "../tensor-ops";
import type { Tensor, Tfjs, Variable } from "./runtime";

/** `UpdateRule`, line by line. `newState` gives zeros with the parameter's rows. */
export function referenceOptimizer(
  tf: Tfjs,
  parameter: Variable,
  { mean, square, l1, l2 }: UpdateRule,
  newState: (columns?: number) => Variable,
) {
  const means = mean && newState();
  const squares = square && newState(square.perRow ? 1 : undefined);
  const penalties = l1 > 0 ? { allowed: newState(), applied: newState() } : undefined;

  return (tableRows: Int32Array, gradient: Tensor, shares: Float32Array, rate: number): void => {
    const rows = tf.tensor1d(tableRows.slice(), "int32");
    const share = tf.tensor2d(shares.slice(), [shares.length, 1]);
    const blend = (state: Variable, { decay, gain }: { decay: number; gain: number }, value: Tensor) =>
      state.updateRows(rows, (old) => tf.add(tf.mul(old, decay), tf.mul(value, gain)));

    parameter.updateRows(rows, (old) => {
      const g = tf.add(gradient, tf.mul(tf.mul(share, l2), old));
      const m = means ? blend(means, mean, g) : g;
      const g2 = square?.perRow ? tf.sum(tf.square(g), 1, true) : tf.square(g);
      const step = squares ? tf.div(rate, tf.add(tf.sqrt(blend(squares, square, g2)), square.epsilon)) : rate;
      const w = tf.sub(old, tf.mul(step, m));
      if (!penalties) return w;

      const u = penalties.allowed.updateRows(rows, (sum) => tf.add(sum, tf.mul(step, tf.mul(share, l1))));
      const q = tf.gather(penalties.applied.tensor, rows);
      const sign = tf.sign(w);
      const shrunk = tf.mul(sign, tf.relu(tf.sub(tf.abs(w), tf.add(u, tf.mul(sign, q)))));
      penalties.applied.updateRows(rows, () => tf.add(q, tf.sub(shrunk, w)));
      return shrunk;
    });
  };
}
