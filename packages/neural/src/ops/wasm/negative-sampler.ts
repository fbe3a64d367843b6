import {
  Arena,
  CACHE_LINE,
  kernelBytes,
  MAX_PAGES,
  roundUp,
  runTasks,
  VECTOR_BYTES,
  type WorkerPool,
} from "@woodchuck/core";
import { platform } from "#platform";
import { skipgramKernel, skipgramKernelRelaxed } from "../../generated/kernels";
import {
  initialWeight,
  type NegativeSampler,
  type SamplingJob,
  type TrainingBlock,
} from "../negative-sampling";
import { hasRelaxedSimd } from "./kernel-bytes";
import { flushThreads, type KernelSetup, scratchBytesFor, SkipgramKernel } from "./skipgram-kernel";

export type SkipgramPool = WorkerPool<{ setup: KernelSetup; block: TrainingBlock }, void>;

/** Starting a thread takes about as long as training on this many words. */
const WORDS_PER_THREAD = 200_000;

/** Each thread copies this much of each table: the rows of the most frequent words. */
const COPY_BYTES = 2 ** 20;

/** A thread merges its copy of a row with the shared one after this many uses. */
const USES_PER_MERGE = 16;

/** A row is copied only if each thread will merge it this often. With fewer merges, threads learn it apart. */
const MIN_MERGES = 32;

/** Skip-gram on the SIMD kernel in `assembly/skipgram`, with up to `maxThreads` threads over one memory. */
export async function createWasmNegativeSampler(
  job: SamplingJob,
  maxThreads: number,
): Promise<NegativeSampler> {
  const { wordCount, dim } = job;
  const threads = Math.min(maxThreads, 1 + Math.floor(job.workload / WORDS_PER_THREAD));
  const module = await WebAssembly.compile(
    kernelBytes(hasRelaxedSimd() ? skipgramKernelRelaxed : skipgramKernel),
  );
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const arena = new Arena(memory, "raise `minCount`, or lower `vocabSize` or `dim`");

  // Rows start on cache lines, so that threads on different rows never share one.
  const pitch = roundUp(4 * dim, CACHE_LINE);
  const inputs = arena.allocate(2 * wordCount * pitch);
  const copiedWords =
    threads === 1 ? 0 : Math.min(frequentWords(job, threads), Math.floor(COPY_BYTES / pitch));
  const tables = [inputs, wordCount, pitch, roundUp(4 * dim, VECTOR_BYTES), copiedWords, USES_PER_MERGE];
  const sampling = [arena.upload(job.types), arena.upload(job.noise), wordCount, job.window, job.negatives];
  const shared = { module, memory, tables, sampling, threadCounter: arena.allocate(4) };
  const scratchBytes = roundUp(scratchBytesFor(shared), CACHE_LINE);
  const setup = { ...shared, scratchBytes, scratch: arena.allocate(threads * scratchBytes) };
  const pool = (threads > 1 && (await platform.startSkipgramWorkers?.(threads))) || onThisThread(setup);
  arena.fillRows(inputs, 2 * wordCount, dim, pitch, (index) => initialWeight(job, index));

  function* tasksOf(blocks: Iterable<TrainingBlock>) {
    for (const block of blocks) yield { setup, block };
  }
  return {
    train: (blocks, onTrained) => runTasks(pool, tasksOf(blocks), () => onTrained(1)),
    read(table) {
      flushThreads(setup, threads);
      return Promise.resolve(
        arena.downloadRows(inputs + (table === "outputs" ? wordCount * pitch : 0), wordCount, dim, pitch),
      );
    },
    dispose: () => pool.close(),
  };
}

function frequentWords({ counts, workload, window }: SamplingJob, threads: number): number {
  const usesPerCount = ((1 + window) * workload) / counts.reduce((sum, count) => sum + count);
  return counts.filter((count) => count * usesPerCount >= threads * USES_PER_MERGE * MIN_MERGES).length;
}

function onThisThread(setup: KernelSetup): SkipgramPool {
  const kernel = new SkipgramKernel(setup);
  return {
    threads: 1,
    run: ({ block }) => Promise.resolve(kernel.train(block)),
    close: () => Promise.resolve(),
  };
}
