import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Threads } from "../threads";

export const threads: Threads = {
  cores: availableParallelism(),
  startWorker(workerData, onFailure) {
    try {
      const path = createRequire(import.meta.url).resolve("#crf-worker");
      // Flags such as `--input-type` stop a worker from loading its file.
      new Worker(path, { workerData, execArgv: [] }).on("error", onFailure).unref();
    } catch (error) {
      onFailure(error);
    }
  },
};
