import type { Gpu } from "./gpu";

/** Makes calls to a GPU without waiting, and keeps their first failure for whoever waits next. */
export class Checks {
  /** Settles when the calls so far are done. */
  done: Promise<void> = Promise.resolve();

  constructor(private readonly gpu: Gpu) {}

  run<Result>(calls: () => Result): Result {
    const { result, done } = this.gpu.start(calls);
    // Later failures follow from the first, so they are dropped.
    done.catch(() => {});
    this.done = this.done.then(() => done);
    this.done.catch(() => {});
    return result;
  }
}
