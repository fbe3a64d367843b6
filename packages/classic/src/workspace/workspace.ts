import { type BlockStore, type Controls, MemoryBlockStore, type WorkerPool } from "@woodchuck/core";
import type { EncoderPool, Preprocessor } from "@woodchuck/text";
import { memoryShelf, type Shelf } from "../sorting/shelf";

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

export function noteOverrun({ overrunBytes }: Budget, { onProgress }: Controls): void {
  if (!overrunBytes) return;
  const message = `the text has too many different words for \`memory\`; training takes about ${Math.ceil(overrunBytes / 2 ** 20)}M`;
  onProgress?.({ type: "note", message });
}

/** A kind of counting that threads can share. Its job, tasks and results are plain data. */
export interface Counter<Job, Task, Result> {
  /** The import that leads to a module whose default export is `countOnThisWorker(counter)`. */
  readonly worker: string;
  /** Sets up one thread. It spills sorted runs to shelves of its own. */
  start(job: Job, shelf: Shelf, openRunShelf: () => Shelf): (task: Task) => Result;
}

/** The threads and storage of one training run. */
export interface Workspace {
  /** The threads that the user allows, by default all cores. */
  readonly cores: number;
  /** Holds the text until its vocabulary is known. */
  readonly store: BlockStore;
  /** A further store, which the caller closes. */
  openStore(this: void): BlockStore;
  startEncoders?(this: void, preprocessor: Preprocessor): Promise<EncoderPool | undefined>;
  /** Holds the text and the counts. It is opened on first use. */
  readonly shelf: Shelf;
  /** Shares out the memory, for a text with this many different words. The shelf gets `shelfBytes` at most. */
  plan(wordTypes: number, shelfBytes?: number): Budget;
  startCounters<Job, Task, Result>(
    counter: Counter<Job, Task, Result>,
    job: Job,
    threads: number,
  ): Promise<WorkerPool<Task, Result>>;
  /** Starts the module that the import `worker` leads to, as a helper that the work can do without. */
  startWorker?(worker: string, workerData: unknown, controls: Controls): void;
  /** Frees the store and the shelf. */
  close(): void;
}

/** A pool of just the calling thread. */
export function onThisThread<Task, Result>(work: (task: Task) => Result): WorkerPool<Task, Result> {
  return { threads: 1, run: (task) => Promise.resolve(task).then(work), close: () => Promise.resolve() };
}

/** Outside Node there are no files to spill to, so everything stays in memory, on one thread. */
export const openWorkspace: (allowance: Allowance) => Workspace = () => ({
  cores: 1,
  plan: () => ({ threads: 1, sortBytes: Infinity }),
  store: new MemoryBlockStore(),
  openStore: () => new MemoryBlockStore(),
  shelf: memoryShelf,
  startCounters: (counter, job) =>
    Promise.resolve(onThisThread(counter.start(job, memoryShelf, () => memoryShelf))),
  close: () => undefined,
});
