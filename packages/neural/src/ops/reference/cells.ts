import type { Activation, Cell } from "../dense-ops";
import { activated, beforeActivation } from "./activations";
import type { Tensor, Tfjs } from "./runtime";

/** One step of a cell, in the symbols of `cells`. A state is [h], or [h, c]. */
export type CellStep = (
  x: Tensor,
  state: Tensor[],
  weights: Tensor,
) => {
  state: Tensor[];
  /** From the gradient of the new state. `direct` is that of the old state, leaving out its path through u. */
  backward: (upstream: Tensor[]) => { x: Tensor; u: Tensor; direct: (Tensor | undefined)[] };
};

export const cellSteps: Record<Cell, (tf: Tfjs, activation: Activation) => CellStep> = {
  elman:
    (tf, activation) =>
    (x, [h], weights) => {
      const next = activated(tf, activation, tf.add(x, tf.matMul(h, weights)));
      return {
        state: [next],
        backward([dNext]) {
          const dSum = beforeActivation(tf, activation, next, dNext);
          return { x: dSum, u: dSum, direct: [] };
        },
      };
    },

  gru:
    (tf) =>
    (x, [h], weights) => {
      const [xr, xz, xn] = tf.split(x, 3, 1);
      const [ur, uz, un] = tf.split(tf.matMul(h, weights), 3, 1);
      const r = tf.sigmoid(tf.add(xr, ur));
      const z = tf.sigmoid(tf.add(xz, uz));
      const n = tf.tanh(tf.add(xn, tf.mul(r, un)));
      const gap = tf.sub(h, n);
      return {
        state: [tf.add(n, tf.mul(z, gap))],
        backward([dNext]) {
          const dh = tf.mul(dNext, z);
          const dn = beforeActivation(tf, "tanh", n, tf.sub(dNext, dh));
          const dz = beforeActivation(tf, "sigmoid", z, tf.mul(dNext, gap));
          const dr = beforeActivation(tf, "sigmoid", r, tf.mul(dn, un));
          return { x: tf.concat([dr, dz, dn], 1), u: tf.concat([dr, dz, tf.mul(dn, r)], 1), direct: [dh] };
        },
      };
    },

  lstm:
    (tf) =>
    (x, [h, c], weights) => {
      const sums = tf.split(tf.add(x, tf.matMul(h, weights)), 4, 1);
      const [i, f, g, o] = sums.map((sum, gate) => (gate === 2 ? tf.tanh(sum) : tf.sigmoid(sum)));
      const nextC = tf.add(tf.mul(f, c), tf.mul(i, g));
      const squashed = tf.tanh(nextC);
      return {
        state: [tf.mul(o, squashed), nextC],
        backward([dh, dNextC]) {
          const dc = tf.add(dNextC, beforeActivation(tf, "tanh", squashed, tf.mul(dh, o)));
          const dSums = tf.concat(
            [
              beforeActivation(tf, "sigmoid", i, tf.mul(dc, g)),
              beforeActivation(tf, "sigmoid", f, tf.mul(dc, c)),
              beforeActivation(tf, "tanh", g, tf.mul(dc, i)),
              beforeActivation(tf, "sigmoid", o, tf.mul(dh, squashed)),
            ],
            1,
          );
          return { x: dSums, u: dSums, direct: [undefined, tf.mul(dc, f)] };
        },
      };
    },
};
