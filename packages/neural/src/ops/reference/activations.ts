import type { Activation } from "../dense-ops";
import type { Tensor, Tfjs } from "./runtime";

type TensorFunction = (tf: Tfjs, tensor: Tensor) => Tensor;

/** Each activation, and its slope as a function of its result. */
const definitions: Record<Activation, { value: TensorFunction; slope: TensorFunction }> = {
  tanh: { value: (tf, x) => tf.tanh(x), slope: (tf, y) => tf.sub(1, tf.square(y)) },
  sigmoid: { value: (tf, x) => tf.sigmoid(x), slope: (tf, y) => tf.mul(y, tf.sub(1, y)) },
  hardtanh: {
    value: (tf, x) => tf.clipByValue(x, -1, 1),
    slope: (tf, y) => tf.sign(tf.sub(1, tf.abs(y))),
  },
  relu: { value: (tf, x) => tf.relu(x), slope: (tf, y) => tf.sign(y) },
};

export const activated = (tf: Tfjs, activation: Activation, input: Tensor): Tensor =>
  definitions[activation].value(tf, input);

/** The gradient of an activation's input, given its result and the gradient of that. */
export const beforeActivation = (
  tf: Tfjs,
  activation: Activation,
  result: Tensor,
  upstream: Tensor,
): Tensor => tf.mul(upstream, definitions[activation].slope(tf, result));
