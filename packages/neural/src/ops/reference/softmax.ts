import type { Tensor, Tfjs } from "./runtime";

/** Reads and changes one number in each row of a matrix, where a one-hot matrix would be as large as the logits. */
export class Picks {
  private readonly places: Tensor;

  constructor(
    private readonly tf: Tfjs,
    picked: Int32Array,
    columns: number,
  ) {
    this.places = tf.tensor1d(
      picked.map((column, row) => row * columns + column),
      "int32",
    );
  }

  /** One column. */
  read(matrix: Tensor): Tensor {
    return this.tf.gather(this.tf.reshape(matrix, [-1, 1]), this.places);
  }

  subtract(matrix: Tensor, amounts: Tensor | number): Tensor {
    const { tf, places } = this;
    const changed = tf.sub(this.read(matrix), amounts);
    return tf.reshape(
      tf.tensorScatterUpdate(tf.reshape(matrix, [-1, 1]), tf.expandDims(places, 1), changed),
      matrix.shape,
    );
  }
}

/** For each row, −ln softmax(logits) at its class, as one column; and the gradient of that. */
export function softmaxLoss(tf: Tfjs, logits: Tensor, classes: Int32Array) {
  const picks = new Picks(tf, classes, logits.shape[1] ?? 1);
  const shifted = tf.sub(logits, tf.max(logits, 1, true));
  const powers = tf.exp(shifted);
  const sums = tf.sum(powers, 1, true);
  return {
    losses: tf.sub(tf.log(sums), picks.read(shifted)),
    gradient: () => picks.subtract(tf.div(powers, sums), 1),
  };
}
