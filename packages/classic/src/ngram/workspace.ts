import { type BlockStore, MemoryBlockStore, type WorkerPool } from "@woodchuck/core";
import type { EncoderPool, Preprocessor } from "@woodchuck/text";
import type { Counts, CountJob, WordRange } from "./counting/job";
import { rangeCounter } from "./counting/range-counter";
import { memoryShelf, type Shelf } from "./sorting/shelf";

/** What the user allows one training run. */
export interface Allowance {
  readonly threads?: number;
  readonly memoryBytes?: number;
  readonly tempFolder?: string;
}

/** What is left for counting, once the vocabulary has its memory. */
export interface Budget {
  readonly threads: number;
  /** The memory that all threads together may sort in. */
  readonly sortBytes: number;
  /** About how much memory the run takes, if that is more than was allowed. */
  readonly overrunBytes?: number;
}

/** The threads and storage of one training run. */
export interface Workspace {
  /** Holds the text until its vocabulary is known. */
  readonly store: BlockStore;
  startEncoders?(this: void, preprocessor: Preprocessor): Promise<EncoderPool | undefined>;
  /** Holds the text and the counts. */
  readonly shelf: Shelf;
  /** Shares out the memory, for a text with this many different words. */
  plan(wordTypes: number): Budget;
  startCounters(job: CountJob, threads: number): Promise<WorkerPool<WordRange, Counts>>;
}

/** A pool of just the calling thread. */
export function onThisThread(count: (range: WordRange) => Counts): WorkerPool<WordRange, Counts> {
  return { threads: 1, run: (range) => Promise.resolve(range).then(count), close: () => Promise.resolve() };
}

/** Outside Node there are no files to spill to, so everything stays in memory, on one thread. */
export const openWorkspace: (allowance: Allowance) => Workspace = () => ({
  plan: () => ({ threads: 1, sortBytes: Infinity }),
  store: new MemoryBlockStore(),
  shelf: memoryShelf,
  startCounters: (job) => Promise.resolve(onThisThread(rangeCounter(job, memoryShelf, () => memoryShelf))),
});
