import { workerData } from "node:worker_threads";
import type { Counter } from "../workspace";
import { type ShelfHandle, SpillingShelf } from "./spilling-shelf";

/** Sets up a thread that `startCounters` has started. */
export function countOnThisWorker<Job, Task, Result>(
  counter: Counter<Job, Task, Result>,
): (task: Task) => Result {
  const { job, handle } = workerData as { job: Job; handle: ShelfHandle };
  return counter.start(job, new SpillingShelf(handle), () => SpillingShelf.open(handle.folder));
}
