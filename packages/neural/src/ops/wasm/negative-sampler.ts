import { platform } from "#platform";
import { runTasks, type WorkerPool } from "@woodchuck/core";
import { skipgramKernel, skipgramKernelRelaxed } from "../../generated/kernels";
import {
  initialWeight,
  type NegativeSampler,
  type SamplingJob,
  type TrainingBlock,
} from "../negative-sampling";
import { Arena, CACHE_LINE, kernelBytes, MAX_PAGES, roundUp, VECTOR_BYTES } from "./memory";
import { type KernelSetup, scratchBytesFor, SkipgramKernel } from "./skipgram-kernel";

export type SkipgramPool = WorkerPool<{ setup: KernelSetup; block: TrainingBlock }, void>;

/** Starting a thread takes about as long as training on this many words. */
const WORDS_PER_THREAD = 200_000;

/** Relaxed SIMD has a fused multiply-add, and older runtimes refuse a module that uses it. */
export const hasRelaxedSimd = () => WebAssembly.validate(kernelBytes(skipgramKernelRelaxed));

/** Skip-gram on the SIMD kernel in `assembly/skipgram`, with up to `maxThreads` threads over one memory. */
export async function createWasmNegativeSampler(
  job: SamplingJob,
  maxThreads: number,
): Promise<NegativeSampler> {
  const { wordCount, dim } = job;
  const threads = Math.min(maxThreads, Math.ceil(job.workload / WORDS_PER_THREAD));
  const module = await WebAssembly.compile(
    kernelBytes(hasRelaxedSimd() ? skipgramKernelRelaxed : skipgramKernel),
  );
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const arena = new Arena(memory, "raise `minCount`, or lower `vocabSize` or `dim`");

  // Rows start on cache lines, so that threads on different rows never share one.
  const pitch = roundUp(4 * dim, CACHE_LINE);
  const inputs = arena.allocate(wordCount * pitch);
  const tables = [inputs, arena.allocate(wordCount * pitch), pitch, roundUp(4 * dim, VECTOR_BYTES)];
  const sampling = [
    arena.upload(job.keepBounds),
    arena.upload(job.noise),
    wordCount,
    job.window,
    job.negatives,
  ];
  const shared = { module, memory, tables, sampling, threadCounter: arena.allocate(4) };
  const scratchBytes = roundUp(scratchBytesFor(shared), CACHE_LINE);
  const setup = { ...shared, scratchBytes, scratch: arena.allocate(threads * scratchBytes) };
  const pool = (threads > 1 && (await platform.startSkipgramWorkers?.(threads))) || onThisThread(setup);
  arena.fillRows(inputs, wordCount, dim, pitch, (index) => initialWeight(job, index));

  function* tasksOf(blocks: Iterable<TrainingBlock>) {
    for (const block of blocks) yield { setup, block };
  }
  return {
    train: (blocks, onTrained) => runTasks(pool, tasksOf(blocks), () => onTrained(1)),
    read: () => Promise.resolve(arena.downloadRows(inputs, wordCount, dim, pitch)),
    dispose: () => pool.close(),
  };
}

function onThisThread(setup: KernelSetup): SkipgramPool {
  const kernel = new SkipgramKernel(setup);
  return {
    threads: 1,
    run: ({ block }) => Promise.resolve(kernel.train(block)),
    close: () => Promise.resolve(),
  };
}
