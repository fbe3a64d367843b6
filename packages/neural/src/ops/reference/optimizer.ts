import type { Matrix, Optimizer, TouchedRows, UpdateRule } from "../tensor-ops";
import { column, type Tensor, tensorOf, type Tfjs, type Variable } from "./runtime";

/** `UpdateRule`, line by line. `newState` gives zeros. */
export function referenceOptimizer(
  tf: Tfjs,
  parameter: Variable,
  { mean, square, l1, l2 }: UpdateRule,
  newState: (rows: number, columns: number) => Variable,
): Optimizer {
  const perWeight = () => newState(parameter.rows, parameter.columns);
  const perRow = () => {
    const state = newState(1, parameter.rows);
    state.assign(tf.reshape(state.tensor, [-1, 1]));
    return state;
  };
  const means = mean && perWeight();
  const squares = square && (square.perRow ? perRow() : perWeight());
  const penalties = l1 > 0 ? { allowed: perWeight(), applied: perWeight() } : undefined;

  const update = (gradient: Matrix, rate: number, touched?: TouchedRows): void => {
    const rows = touched && tf.tensor1d(touched.tableRows.slice(), "int32");
    const share = touched?.shares ? column(tf, touched.shares) : 1;
    const blend = (state: Variable, { decay, gain }: { decay: number; gain: number }, value: Tensor) =>
      state.updateRows(rows, (old) => tf.add(tf.mul(old, decay), tf.mul(value, gain)));

    parameter.updateRows(rows, (old) => {
      const g = l2 > 0 ? tf.add(tensorOf(gradient), tf.mul(tf.mul(share, l2), old)) : tensorOf(gradient);
      const m = means ? blend(means, mean, g) : g;
      const g2 = () => (square?.perRow ? tf.sum(tf.square(g), 1, true) : tf.square(g));
      const step = squares
        ? tf.div(rate, tf.add(tf.sqrt(blend(squares, square, g2())), square.epsilon))
        : rate;
      const w = tf.sub(old, tf.mul(step, m));
      if (!penalties) return w;

      const u = penalties.allowed.updateRows(rows, (sum) => tf.add(sum, tf.mul(step, tf.mul(share, l1))));
      const q = rows ? tf.gather(penalties.applied.tensor, rows) : penalties.applied.tensor;
      const sign = tf.sign(w);
      const shrunk = tf.mul(sign, tf.relu(tf.sub(tf.abs(w), tf.add(u, tf.mul(sign, q)))));
      penalties.applied.updateRows(rows, () => tf.add(q, tf.sub(shrunk, w)));
      return shrunk;
    });
  };
  const state = [means, squares, penalties?.allowed, penalties?.applied].filter((part) => part !== undefined);
  return { step: update, state };
}
