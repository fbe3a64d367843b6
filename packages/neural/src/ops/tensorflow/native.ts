import { activate, type Runtime, type Tensor, type Tfjs } from "../reference/runtime";

/** An op's attributes, by name. Those that name a type are left to `run`. */
export type Attributes = Readonly<Record<string, number | boolean>>;

/** TensorFlow.js on native TensorFlow, which has many more ops than TensorFlow.js exposes. */
export interface NativeRuntime extends Runtime {
  /** Runs one of TensorFlow's ops on floats, and gives its first `outputs` results. */
  readonly run: (op: string, inputs: Tensor[], outputs?: number, attributes?: Attributes) => Tensor[];
}

/** The stock `matMul` makes a batch of one and back, which takes three more ops. */
export function withPlainProducts(runtime: NativeRuntime): NativeRuntime {
  const matMul = (a: Tensor, b: Tensor, transposeA = false, transposeB = false) =>
    runtime.run("MatMul", [a, b], 1, { transpose_a: transposeA, transpose_b: transposeB })[0];
  return { ...runtime, tf: { ...runtime.tf, matMul: matMul as Tfjs["matMul"] } };
}

/**
 * glibc returns freed memory to the system, and the next step faults it in again, unless the process has
 * freed a block at least half as large. It counts blocks of up to 32 MiB, so this frees one just below that.
 */
export function keepFreedMemory(runtime: NativeRuntime): void {
  activate(runtime)
    .fill([2 ** 23 - 2 ** 12], 0)
    .dispose();
}
