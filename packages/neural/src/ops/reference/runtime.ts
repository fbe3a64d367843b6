import type * as tfjs from "@tensorflow/tfjs-core";

export type Tfjs = typeof tfjs;
export type Tensor = tfjs.Tensor;

/** TensorFlow.js on one of its backends. */
export interface Runtime {
  readonly tf: Tfjs;
  /** The backend's name within TensorFlow.js. */
  readonly backend: string;
  /** Replaces distinct rows of a table without copying the rest, where the backend can. */
  readonly writeRowsInPlace?: (table: Tensor, rows: Tensor, values: Tensor) => Tensor;
}

/** Makes the runtime's backend the current one, whichever another model chose last. */
export function activate({ tf, backend }: Runtime): Tfjs {
  if (tf.getBackend() !== backend) void tf.setBackend(backend);
  return tf;
}

/** A matrix that outlives steps and changes. */
export class Variable {
  tensor: Tensor;

  constructor(
    private readonly runtime: Runtime,
    readonly rows: number,
    readonly columns: number,
    firstRows: ArrayLike<number> = [],
  ) {
    const tf = activate(runtime);
    const values = new Float32Array(rows * columns);
    values.set(firstRows);
    this.tensor = tf.keep(tf.tensor2d(values, [rows, columns]));
  }

  assign(next: Tensor): void {
    this.tensor.dispose();
    this.tensor = this.runtime.tf.keep(next);
  }

  /** Replaces distinct `rows` with what `change` makes of them, and returns that. */
  updateRows(rows: Tensor, change: (values: Tensor) => Tensor): Tensor {
    const { tf, writeRowsInPlace } = this.runtime;
    const values = change(tf.gather(this.tensor, rows));
    this.assign(
      writeRowsInPlace?.(this.tensor, rows, values) ??
        tf.tensorScatterUpdate(this.tensor, tf.expandDims(rows, 1), values),
    );
    return values;
  }
}

/** Adds up the rows of `values` by their `segments`, into `count` rows. */
export function sumBySegment(tf: Tfjs, values: Tensor, segments: Int32Array, count: number): Tensor {
  // The wasm backend has no `unsortedSegmentSum`; `scatterND` adds repeats on every backend.
  return tf.scatterND(tf.tensor2d(segments, [segments.length, 1], "int32"), values, [
    count,
    values.shape[1] ?? 1,
  ]);
}
