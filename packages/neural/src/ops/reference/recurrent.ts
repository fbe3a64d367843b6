import type { CellStep } from "./cells";
import type { Tensor, Tfjs, Variable } from "./runtime";

export interface Unrolled {
  readonly outputs: Tensor;
  readonly gradients: (upstream: Tensor) => { projected: Tensor; weights: Tensor };
}

/** Runs `cell` along the rows of `projected`, and keeps what backpropagation through time needs. */
export function unroll(
  tf: Tfjs,
  cell: CellStep,
  { projected, weights, resets }: { projected: Tensor; weights: Tensor; resets: Int32Array },
  carried: readonly Variable[],
): Unrolled {
  const streams = carried[0].rows;
  const stepCount = resets.length / streams;
  let state = carried.map(({ tensor }) => tf.clone(tensor));
  const steps = tf.split(projected, stepCount).map((x, time) => {
    const forget = forgetting(tf, resets.subarray(time * streams, (time + 1) * streams));
    const before = state.map(forget);
    const step = cell(x, before, weights);
    state = step.state;
    return { forget, input: before[0], output: state[0], backward: step.backward };
  });
  carried.forEach((variable, index) => variable.assign(tf.clone(state[index])));

  const gradients = (upstream: Tensor) => {
    const dOutputs = tf.split(upstream, stepCount);
    const transposed = tf.transpose(weights);
    const dx: Tensor[] = [];
    const du: Tensor[] = [];
    let dState = state.map((part) => tf.zerosLike(part));
    for (let time = stepCount - 1; time >= 0; time--) {
      const { x, u, direct } = steps[time].backward(dState.with(0, tf.add(dState[0], dOutputs[time])));
      [dx[time], du[time]] = [x, u];
      if (time === 0) break;
      const [dh, dc] = direct;
      const throughU = tf.matMul(u, transposed);
      dState = [dh ? tf.add(dh, throughU) : throughU, ...(dc ? [dc] : [])].map(steps[time].forget);
    }
    const dProjected = tf.concat(dx);
    const inputs = tf.concat(steps.map(({ input }) => input));
    return {
      projected: dProjected,
      weights: tf.matMul(inputs, du[0] === dx[0] ? dProjected : tf.concat(du), true),
    };
  };
  return { outputs: tf.concat(steps.map(({ output }) => output)), gradients };
}

/** Zeroes the rows that are reset. It is its own gradient. */
function forgetting(tf: Tfjs, resets: Int32Array): (state: Tensor) => Tensor {
  if (!resets.includes(1)) return (state) => state;
  const kept = tf.tensor2d(
    Float32Array.from(resets, (reset) => 1 - reset),
    [resets.length, 1],
  );
  return (state) => tf.mul(state, kept);
}
