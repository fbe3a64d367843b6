import { setImmediate } from "node:timers/promises";
import type { WorkerPool } from "@woodchuck/core";

/** Starting threads costs about this much, so a job that is over sooner never does. */
const SOLO_MS = 200;

/** How far reading may run ahead of the oldest result that is still to come, as while a thread starts. */
const BACKLOG_PER_THREAD = 256;

/** Enough that a thread does not run dry while the main thread is busy with a task of its own. */
export const TASKS_PER_THREAD = 8;

/**
 * Runs tasks on this thread and, once the job has proved long, on a pool beside it. Each result is
 * handed on as soon as all before it have been.
 */
export class SharedWork<Task, Result> {
  private pool: WorkerPool<Task, Result> | undefined;
  private busyMs = 0;
  private inPool = 0;
  private readonly deliveries: Promise<void>[] = [];

  constructor(
    private readonly runHere: (task: Task) => Result,
    private startPool: (() => Promise<WorkerPool<Task, Result>>) | undefined,
    /** Whether the job is known to be long, so that the pool need not wait for proof. */
    private readonly isLong = false,
  ) {}

  /** Resolves when there is room for another task. */
  async add(task: Task, deliver: (result: Result) => Promise<void>): Promise<void> {
    if (this.startPool && (this.isLong || this.busyMs > SOLO_MS))
      [this.pool, this.startPool] = [await this.startPool(), undefined];
    // Results from the pool arrive only when the event loop turns.
    if (this.pool) await setImmediate();
    const result = this.run(task);
    const delivery = Promise.all([result, this.deliveries.at(-1)]).then(([value]) => deliver(value));
    // A failure is raised when its turn comes.
    delivery.catch(() => {});
    this.deliveries.push(delivery);
    if (this.deliveries.length > BACKLOG_PER_THREAD * (this.pool?.threads ?? 0))
      await this.deliveries.shift();
  }

  /** Waits for the last result, and stops the threads. */
  async finish(): Promise<void> {
    try {
      await this.deliveries.at(-1);
    } finally {
      await this.pool?.close();
    }
  }

  private run(task: Task): Result | Promise<Result> {
    const { pool } = this;
    if (pool && this.inPool < TASKS_PER_THREAD * pool.threads) {
      this.inPool++;
      // An error loses its type between threads, so a task that fails there is run again here.
      return pool.run(task).then(
        (result) => (this.inPool--, result),
        () => this.runHere(task),
      );
    }
    const startedAt = performance.now();
    const result = this.runHere(task);
    this.busyMs += performance.now() - startedAt;
    return result;
  }
}
