import type { WorkerPool } from "@woodchuck/core";

/** A block of pairs in the shared memory, with all that a thread needs to train on it. */
export interface GloveTask {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** The arguments of `useTables` and `trainPairs` in `assembly/glove`. */
  readonly tables: readonly number[];
  readonly pairs: readonly number[];
}

export type GlovePool = WorkerPool<GloveTask, number>;

type Exports = Record<"useTables" | "trainPairs", (...args: number[]) => number>;

/** One thread's instance of the kernel, for the tasks of one model. It returns each task's loss. */
export function gloveRunner(): (task: GloveTask) => number {
  let kernel: Exports | undefined;
  return ({ module, memory, tables, pairs }) => {
    kernel ??= new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
    kernel.useTables(...tables);
    return kernel.trainPairs(...pairs);
  };
}
