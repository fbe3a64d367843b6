import { createRequire } from "node:module";
import { availableParallelism, tmpdir, totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf } from "@woodchuck/core";
import { SpoolingBlockStore, startWorkerPool } from "@woodchuck/core/node";
import { startEncoderPool } from "@woodchuck/text/node";
import { type Allowance, onThisThread, type Workspace } from "../workspace";
import { SpillingShelf } from "./spilling-shelf";

const MB = 2 ** 20;
const DEFAULT_BYTES = 1536 * MB;
/** Node itself and the readers. */
const FIXED_BYTES = 170 * MB;
/** The tables that number and count one word, at their peak. They cannot be spilled. */
const WORD_BYTES = 150;
/** A thread's own heap and buffers, and the least that is worth giving it to sort in. */
const THREAD_BYTES = 24 * MB;
const MIN_SORT_BYTES = 8 * MB;

const pathOf = (worker: string) => createRequire(import.meta.url).resolve(worker);

/** Shares the memory out: to Node and the words, then the threads, and the rest to sorting and the shelf. */
export function openWorkspace(allowance: Allowance): Workspace {
  const machineBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  const { memoryBytes = Math.min(DEFAULT_BYTES, machineBytes / 2), tempFolder = tmpdir() } = allowance;
  const cores = allowance.threads ?? availableParallelism();
  const threadsIn = (bytes: number) => {
    const affordable = Math.floor(bytes / 2 / (THREAD_BYTES + MIN_SORT_BYTES));
    return Math.max(1, Math.min(cores, affordable));
  };
  const openStore = () => new SpoolingBlockStore(64, tempFolder);
  const store = openStore();
  let opened: SpillingShelf | undefined;
  const shelf = () => (opened ??= SpillingShelf.open(tempFolder));
  return {
    cores,
    store,
    openStore,
    startEncoders: (preprocessor) => startEncoderPool(preprocessor, threadsIn(memoryBytes - FIXED_BYTES)),
    get shelf() {
      return shelf();
    },
    plan(wordTypes, shelfBytes = Infinity) {
      const free = memoryBytes - FIXED_BYTES - WORD_BYTES * wordTypes;
      const threads = threadsIn(free);
      const spare = Math.max(2 * MIN_SORT_BYTES, free - threads * THREAD_BYTES);
      // Spilled counts cost less than spilled runs, which must be merged, so sorting gets more.
      // The last quarter is room for garbage.
      shelf().allow(Math.min(0.25 * spare, shelfBytes));
      const needed = memoryBytes - free + threads * THREAD_BYTES + spare;
      return { threads, sortBytes: 0.5 * spare, overrunBytes: needed > memoryBytes ? needed : undefined };
    },
    async startCounters(counter, job, count) {
      if (count === 1) return onThisThread(counter.start(job, shelf(), () => SpillingShelf.open(tempFolder)));
      return startWorkerPool(pathOf(counter.worker), count, { job, handle: shelf().handle }, 1);
    },
    startWorker(worker, workerData, { onProgress }) {
      const note = (error: unknown) =>
        onProgress?.({
          type: "note",
          message: `going on without a thread that failed: ${messageOf(error).split("\n")[0]}`,
        });
      try {
        // Flags such as `--input-type` stop a worker from loading its file.
        new Worker(pathOf(worker), { workerData, execArgv: [] }).on("error", note).unref();
      } catch (error) {
        note(error);
      }
    },
    close() {
      store.close();
      opened?.close();
    },
  };
}
