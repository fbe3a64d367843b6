import { BackendError, kernelBytes, MAX_PAGES, messageOf } from "@woodchuck/core";
import { crfKernels } from "../generated/kernels";
import { type ColumnSteps, sumPaths } from "../lattice/sum-paths";
import type { VectorKernel } from "../lbfgs/vector-space";

type Kernel = (...args: number[]) => void;
export type KernelName = VectorKernel | "applyMap" | "toVariances" | "sumChunks";

/** All that a thread needs to run the kernels. It can be posted to a worker. */
export interface Machine {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
}

/** A chunk is a run of sentences. Its record has the first, the end, and the addresses of its sums and scratch. */
const CHUNK_RECORD = 4;

let compiled: WebAssembly.Module | undefined;

export function createMachine(): Machine {
  try {
    compiled ??= new WebAssembly.Module(kernelBytes(crfKernels));
    return {
      module: compiled,
      memory: new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true }),
    };
  } catch (error) {
    throw new BackendError(
      `training a CRF needs WebAssembly with SIMD, which failed here (${messageOf(error)}); train it elsewhere, as tagging needs none`,
      { cause: error },
    );
  }
}

export function kernelsOf({ module, memory }: Machine): Record<KernelName, Kernel> {
  const exports = new WebAssembly.Instance(module, { env: { memory } }).exports as unknown as ColumnSteps &
    Record<Exclude<KernelName, "sumChunks"> | "useChunk" | "beginSentence", Kernel>;

  /** Runs forward-backward over the sentences of some chunks, and writes the loss of each chunk. */
  const sumChunks: Kernel = (
    first,
    end,
    chunks,
    losses,
    starts,
    goldTags,
    tokenRows,
    tagCount,
    pitch,
    negligible,
    factors,
  ) => {
    const { buffer } = memory;
    for (let chunk = first; chunk < end; chunk++) {
      const [firstSentence, endSentence, pairSums, scratch] = new Uint32Array(
        buffer,
        chunks + 4 * CHUNK_RECORD * chunk,
        CHUNK_RECORD,
      );
      const tokens = new Int32Array(buffer, starts, endSentence + 1);
      exports.useChunk(tagCount, pitch, negligible, factors, pairSums, scratch);
      let loss = 0;
      for (let sentence = firstSentence; sentence < endSentence; sentence++) {
        const start = tokens[sentence];
        const words = tokens[sentence + 1] - start;
        exports.beginSentence(tokenRows + start * pitch, goldTags + 4 * start, words);
        loss += sumPaths(exports, words + 2);
      }
      new Float64Array(buffer, losses, end)[chunk] = loss;
    }
  };
  return { ...exports, sumChunks };
}
