import type * as tfjs from "@tensorflow/tfjs-core";
import type { Matrix } from "../tensor-ops";

export type Tfjs = typeof tfjs;
export type Tensor = tfjs.Tensor;

/** TensorFlow.js on one of its backends. */
export interface Runtime {
  readonly tf: Tfjs;
  /** The backend's name within TensorFlow.js. */
  readonly backend: string;
  /** Replaces distinct rows of a table without copying the rest, where the backend can. */
  readonly writeRowsInPlace?: (table: Tensor, rows: Tensor, values: Tensor) => Tensor;
  /** Waits for the ops given so far, where they run apart from the caller. */
  readonly finishQueue?: () => Promise<unknown>;
}

/** Makes the runtime's backend the current one, whichever another model chose last. */
export function activate({ tf, backend }: Runtime): Tfjs {
  if (tf.getBackend() !== backend) void tf.setBackend(backend);
  return tf;
}

export interface TensorMatrix extends Matrix {
  readonly tensor: Tensor;
}

export const wrap = (tensor: Tensor): TensorMatrix => ({
  tensor,
  rows: tensor.shape[0],
  columns: tensor.shape[1] ?? 1,
});

export const tensorOf = (matrix: Matrix): Tensor => (matrix as TensorMatrix).tensor;

/** It copies `values`, which some backends upload only later. */
export const column = (tf: Tfjs, values: Float32Array): Tensor =>
  tf.tensor2d(values.slice(), [values.length, 1]);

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

  add(amount: Tensor): void {
    this.assign(this.runtime.tf.add(this.tensor, amount));
  }

  /** Replaces distinct `rows`, or all of them, with what `change` makes of them, and returns that. */
  updateRows(rows: Tensor | undefined, change: (values: Tensor) => Tensor): Tensor {
    const { tf, writeRowsInPlace } = this.runtime;
    if (!rows) {
      this.assign(change(this.tensor));
      return this.tensor;
    }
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
