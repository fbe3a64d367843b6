import { pathToFileURL } from "node:url";
import { messageOf, TrainingError } from "../errors";
import type { WorkerPool } from "../worker-pool";

/** Starts threads that run the default export of the ES module at `path` on each task. It finds `workerData` in `node:worker_threads`. */
export async function startWorkerPool<Task, Result>(
  path: string,
  threads: number,
  workerData?: unknown,
  tasksPerThread = 2,
): Promise<WorkerPool<Task, Result>> {
  const { default: Piscina } = await import("piscina");
  const pool = new Piscina({
    filename: pathToFileURL(path).href,
    workerData,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: tasksPerThread,
    // Flags such as `--input-type` stop a worker from loading its file.
    execArgv: [],
  });
  return {
    threads,
    run: (task) =>
      pool.run(task).catch((error: unknown) => {
        throw new TrainingError(`a worker thread failed: ${messageOf(error)}`, { cause: error });
      }) as Promise<Result>,
    close: () => pool.destroy(),
  };
}
