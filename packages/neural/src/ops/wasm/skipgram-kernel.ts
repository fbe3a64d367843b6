import { BLOCK_LENGTH } from "@woodchuck/core";
import type { TrainingBlock } from "../negative-sampling";

/** All that a thread needs to join in training. It can be posted to a worker. */
export interface KernelSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** The arguments of `useTables`, `useSampling` and `useSubwords` in `assembly/skipgram`. */
  readonly tables: readonly number[];
  readonly sampling: readonly number[];
  readonly subwords: readonly number[];
  /** The address of a counter, by which each thread claims a stretch of `scratch`. */
  readonly threadCounter: number;
  readonly scratch: number;
  readonly scratchBytes: number;
}

type Exports = Record<
  "useTables" | "useSampling" | "useSubwords" | "useScratch" | "trainBlock" | "flush",
  (...args: number[]) => number
>;

const BLOCK_BYTES = 4 * BLOCK_LENGTH;

function instantiate({
  module,
  memory,
  tables,
  sampling,
  subwords,
}: Pick<KernelSetup, "module" | "memory" | "tables" | "sampling" | "subwords">): Exports {
  const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as Exports;
  exports.useTables(...tables);
  exports.useSampling(...sampling);
  exports.useSubwords(...subwords);
  return exports;
}

/** The memory that each thread needs for itself. */
export function scratchBytesFor(setup: Parameters<typeof instantiate>[0]): number {
  return instantiate(setup).useScratch(BLOCK_BYTES, BLOCK_LENGTH);
}

/** Adds every thread's outstanding changes to the shared tables. The threads must be idle. */
export function flushThreads(setup: KernelSetup, threads: number): void {
  const exports = instantiate(setup);
  for (let thread = 0; thread < threads; thread++) {
    exports.useScratch(setup.scratch + thread * setup.scratchBytes + BLOCK_BYTES, BLOCK_LENGTH);
    exports.flush();
  }
}

/** One thread's instance of the skip-gram kernel. */
export class SkipgramKernel {
  private readonly exports: Exports;
  private readonly block: Int32Array;

  constructor(setup: KernelSetup) {
    const { buffer } = setup.memory;
    const thread = Atomics.add(new Int32Array(buffer, setup.threadCounter, 1), 0, 1);
    this.block = new Int32Array(buffer, setup.scratch + thread * setup.scratchBytes, BLOCK_LENGTH);
    this.exports = instantiate(setup);
    this.exports.useScratch(this.block.byteOffset + BLOCK_BYTES, BLOCK_LENGTH);
  }

  train({ ids, seed, rate }: TrainingBlock): void {
    this.block.set(ids);
    this.exports.trainBlock(this.block.byteOffset, ids.length, seed, rate);
  }
}
