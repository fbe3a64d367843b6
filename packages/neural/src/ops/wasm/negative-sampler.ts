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
  inputRowsOf,
  type NegativeSampler,
  type SamplingJob,
  startOf,
  type TrainingBlock,
  type WordParts,
} from "../negative-sampling";
import { hasRelaxedSimd } from "./kernel-bytes";
import { flushThreads, type KernelSetup, scratchBytesFor, SkipgramKernel } from "./skipgram-kernel";

export type SkipgramPool = WorkerPool<{ setup: KernelSetup; block: TrainingBlock }, void>;

/** Starting a thread takes about as long as training on this many words. */
const WORDS_PER_THREAD = 200_000;

/** Each thread copies this much of each table: the rows of the most frequent words. */
const COPY_BYTES = 2 ** 20;

/** Copies cost CBOW some accuracy, so few threads, which seldom meet at a row, make fewer. */
const CBOW_COPY_BYTES_PER_THREAD = 2 ** 17;

/** A thread merges its copy of a row with the shared one after this many uses. CBOW's uses are cheaper. */
const USES_PER_MERGE = { skipgram: 16, cbow: 32 };

/** A row is copied only if each thread will merge it this often. With fewer merges, threads learn it apart. */
const MIN_MERGES = 32;

/** Skip-gram or CBOW on the SIMD kernel in `assembly/skipgram`, with up to `maxThreads` threads over one memory. */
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
  const rowCounts = { inputs: inputRowsOf(job), outputs: wordCount };
  const inputs = arena.allocate((rowCounts.inputs + wordCount) * pitch);
  const addresses = { inputs, outputs: inputs + rowCounts.inputs * pitch };
  const copyBytes = Math.min(
    COPY_BYTES,
    job.architecture === "cbow" ? threads * CBOW_COPY_BYTES_PER_THREAD : Infinity,
  );
  const copiedWords =
    threads === 1 ? 0 : Math.min(frequentWords(job, threads), Math.floor(copyBytes / pitch));
  const tables = [
    inputs,
    rowCounts.inputs,
    pitch,
    roundUp(4 * dim, VECTOR_BYTES),
    copiedWords,
    USES_PER_MERGE[job.architecture],
  ];
  const sampling = [
    arena.upload(job.types),
    arena.upload(job.noise),
    wordCount,
    job.window,
    job.negatives,
    Number(job.architecture === "cbow"),
  ];
  const subwords = job.parts ? uploadParts(arena, job.parts) : [0, 0];
  const shared = { module, memory, tables, sampling, subwords, threadCounter: arena.allocate(4) };
  const scratchBytes = roundUp(scratchBytesFor(shared), CACHE_LINE);
  const setup = { ...shared, scratchBytes, scratch: arena.allocate(threads * scratchBytes) };
  const pool = (threads > 1 && (await platform.startSkipgramWorkers?.(threads))) || onThisThread(setup);
  for (const table of ["inputs", "outputs"] as const)
    arena.fillRows(addresses[table], rowCounts[table], dim, pitch, startOf(job, table));

  function* tasksOf(blocks: Iterable<TrainingBlock>) {
    for (const block of blocks) yield { setup, block };
  }
  return {
    train: (blocks, onTrained) => runTasks(pool, tasksOf(blocks), () => onTrained(1)),
    read(table) {
      flushThreads(setup, threads);
      return Promise.resolve(arena.downloadRows(addresses[table], rowCounts[table], dim, pitch));
    },
    dispose: () => pool.close(),
  };
}

/** The kernel reads each row beside its share. */
function uploadParts(arena: Arena, { starts, rows, shares }: WordParts): number[] {
  const pairs = new Int32Array(2 * rows.length);
  const floats = new Float32Array(pairs.buffer);
  rows.forEach((row, part) => {
    pairs[2 * part] = row;
    floats[2 * part + 1] = shares[part];
  });
  return [arena.upload(starts), arena.upload(pairs)];
}

function frequentWords({ architecture, counts, workload, window }: SamplingJob, threads: number): number {
  const usesPerCount = ((1 + window) * workload) / counts.reduce((sum, count) => sum + count);
  return counts.filter((count) => count * usesPerCount >= threads * USES_PER_MERGE[architecture] * MIN_MERGES)
    .length;
}

function onThisThread(setup: KernelSetup): SkipgramPool {
  const kernel = new SkipgramKernel(setup);
  return {
    threads: 1,
    run: ({ block }) => Promise.resolve(kernel.train(block)),
    close: () => Promise.resolve(),
  };
}
