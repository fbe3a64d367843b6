import { createRequire } from "node:module";
import { availableParallelism, tmpdir, totalmem } from "node:os";
import { SpoolingBlockStore, startWorkerPool } from "@woodchuck/core/node";
import { startEncoderPool } from "@woodchuck/text/node";
import { rangeCounter } from "../counting/range-counter";
import { type Allowance, onThisThread, type Workspace } from "../workspace";
import { SpillingShelf } from "./spilling-shelf";

const MB = 2 ** 20;
const DEFAULT_BYTES = 1536 * MB;
/** Node itself, the readers and the vocabulary. */
const FIXED_BYTES = 200 * MB;
/** A thread's own heap and buffers, and the least that is worth giving it to sort in. */
const THREAD_BYTES = 24 * MB;
const MIN_SORT_BYTES = 8 * MB;

/** Shares the memory out: a fixed part, then the threads, and what is left to sorting and to the shelf. */
export function openWorkspace(allowance: Allowance): Workspace {
  const machineBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const { memoryBytes = Math.min(DEFAULT_BYTES, machineBytes / 2), tempFolder = tmpdir() } = allowance;
  const free = memoryBytes - FIXED_BYTES;
  const affordable = Math.floor(free / 2 / (THREAD_BYTES + MIN_SORT_BYTES));
  const threads = Math.max(1, Math.min(allowance.threads ?? availableParallelism(), affordable));
  const spare = Math.max(MIN_SORT_BYTES, free - threads * THREAD_BYTES);
  // Spilled counts cost less than spilled runs, which must be merged, so sorting is served first.
  const sortBytes = 0.5 * spare;
  const shelf = SpillingShelf.open(tempFolder, 0.25 * spare);
  return {
    threads,
    sortBytes,
    store: new SpoolingBlockStore(64, tempFolder),
    startEncoders: (preprocessor) => startEncoderPool(preprocessor, threads),
    shelf,
    async startCounters(job, count) {
      if (count === 1) return onThisThread(rangeCounter(job, shelf, () => SpillingShelf.open(tempFolder, 0)));
      const worker = createRequire(import.meta.url).resolve("#ngram-worker");
      return startWorkerPool(worker, count, { job, handle: shelf.handle }, 1);
    },
  };
}
