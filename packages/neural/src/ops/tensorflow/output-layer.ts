import { NO_TARGET, type OutputLayer } from "../dense-ops";
import { column, type Tensor, tensorOf } from "../reference/runtime";
import type { NativeRuntime } from "./native";

/** Sums of e^logit within these bounds lose nothing to the range of a float. */
const SMALLEST_SUM = 1e-15;
const LARGEST_SUM = 1e25;

/**
 * The output layer's softmax, with two passes over the logits besides the products: e^logit, and their sums.
 * The bias is one more column of the table, and the division by the sums moves to the narrow side of each
 * product. It does not subtract each row's maximum, and gives `undefined` for the rare logits that need that.
 */
export function unshiftedSoftmax(
  { tf, run }: NativeRuntime,
  hidden: Tensor,
  layer: OutputLayer,
  targets: Int32Array,
  offsets?: Float32Array,
) {
  const [rows, words, units] = [targets.length, layer.table.rows, layer.table.columns];
  const classes = targets.map((target) => Math.max(target, 0));
  const places = tf.tensor1d(
    classes.map((target, row) => target * rows + row),
    "int32",
  );
  const subtractAtTargets = (matrix: Tensor, amounts: Float32Array) =>
    tf.tidy(() => void run("InplaceSub", [tf.reshape(matrix, [-1, 1]), places, column(tf, amounts)]));

  const bias = offsets ? tf.add(tensorOf(layer.bias), column(tf, offsets)) : tensorOf(layer.bias);
  const inputs = tf.pad(
    hidden,
    [
      [0, 0],
      [0, 1],
    ],
    1,
  );
  // A column for each row of `hidden`: the product is a third faster this way round.
  const logits = tf.tidy(() => tf.matMul(tf.concat([tensorOf(layer.table), bias], 1), inputs, false, true));
  if (offsets)
    subtractAtTargets(
      logits,
      Float32Array.from(classes, (target) => offsets[target]),
    );
  const own = tf.tidy(() => tf.gather(tf.reshape(logits, [-1]), places).dataSync<"float32">());
  const powers = tf.exp(logits);
  logits.dispose();
  const sums = tf.matMul(tf.ones([1, words]), powers).dataSync<"float32">();
  if (!sums.every((sum) => sum > SMALLEST_SUM && sum < LARGEST_SUM)) return undefined;
  const unlessPadding = (value: (row: number) => number) =>
    new Float32Array(rows).map((_, row) => (targets[row] === NO_TARGET ? 0 : value(row)));

  return {
    logProbabilities: column(
      tf,
      unlessPadding((row) => own[row] - Math.log(sums[row])),
    ),
    gradients(scale: number) {
      subtractAtTargets(powers, sums);
      const weights = column(
        tf,
        unlessPadding((row) => scale / sums[row]),
      );
      const [table, bias] = tf.split(tf.matMul(powers, tf.mul(inputs, weights)), [units, 1], 1);
      return { hidden: tf.mul(tf.matMul(powers, tensorOf(layer.table), true), weights), table, bias };
    },
  };
}
