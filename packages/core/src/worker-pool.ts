/** Threads that each run one task at a time. */
export interface WorkerPool<Task, Result> {
  readonly threads: number;
  run(task: Task): Promise<Result>;
  /** Stops the threads, busy or not. */
  close(): Promise<void>;
}

/** Runs tasks in order of arrival, drawing them only as threads come free. The first failure ends it. */
export async function runTasks<Task, Result>(
  pool: WorkerPool<Task, Result>,
  tasks: Iterable<Task>,
  onResult: (result: Result, task: Task) => void | Promise<void>,
): Promise<void> {
  const queue = tasks[Symbol.iterator]();
  let failed = false;
  const lane = async () => {
    try {
      for (let next; !failed && !(next = queue.next()).done;)
        await onResult(await pool.run(next.value), next.value);
    } catch (error) {
      failed = true;
      throw error;
    }
  };
  // Two lanes a thread keep its next task waiting, so it does not idle while one is prepared.
  await Promise.all(Array.from({ length: pool.threads > 1 ? 2 * pool.threads : 1 }, lane));
}
