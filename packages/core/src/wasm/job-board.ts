import { TrainingError } from "../errors";

// The board's counters, and then the job as doubles.
const UNCLAIMED = 0;
const UNFINISHED = 16;
const FAILED = 17;
const JOB_OFFSET = 128;
const MAX_JOB_LENGTH = 32;

/** In `UNCLAIMED`, it sends the workers home. */
const CLOSED = -1;

/** About 0.1 ms: longer than the gap between two ops, and too short to starve a thread that needs the core. */
const SPINS = 10_000;

/** A task takes under a second. Waits are counted and not timed, so a suspended process is not taken for dead. */
const WAIT_MS = 1000;
const MAX_WAITS = 120;

/**
 * Where one thread posts a job of several tasks, and every thread claims them. A thread reads the job only
 * while it holds a task, so the poster never waits for one that is asleep, late or gone.
 */
export class JobBoard {
  readonly job: Float64Array;
  private readonly counters: Int32Array;

  constructor(readonly buffer = new SharedArrayBuffer(JOB_OFFSET + 8 * MAX_JOB_LENGTH)) {
    this.counters = new Int32Array(buffer, 0, JOB_OFFSET / 4);
    this.job = new Float64Array(buffer, JOB_OFFSET);
  }

  /** Offers the tasks of `job`, joins in, and returns when all are done. */
  complete(tasks: number, perform: (task: number) => void): void {
    const { counters } = this;
    Atomics.store(counters, UNFINISHED, tasks);
    Atomics.store(counters, UNCLAIMED, tasks);
    Atomics.notify(counters, UNCLAIMED, tasks - 1);
    try {
      this.work(perform);
    } finally {
      this.awaitOthers();
    }
    if (Atomics.exchange(counters, FAILED, 0))
      throw new TrainingError("a worker thread failed; try `threads` 1");
  }

  /** A worker's life. It returns when the board closes. */
  serve(perform: (task: number) => void): void {
    while (Atomics.load(this.counters, UNCLAIMED) !== CLOSED) {
      this.work(perform);
      this.awaitChange(UNCLAIMED, 0, Infinity);
    }
  }

  close(): void {
    Atomics.store(this.counters, UNCLAIMED, CLOSED);
    Atomics.notify(this.counters, UNCLAIMED);
  }

  private work(perform: (task: number) => void): void {
    const { counters } = this;
    for (let left; (left = Atomics.load(counters, UNCLAIMED)) > 0;) {
      if (Atomics.compareExchange(counters, UNCLAIMED, left, left - 1) !== left) continue;
      try {
        perform(left - 1);
      } catch (error) {
        Atomics.store(counters, FAILED, 1);
        this.finish(Atomics.exchange(counters, UNCLAIMED, 0));
        throw error;
      } finally {
        this.finish(1);
      }
    }
  }

  private finish(tasks: number): void {
    if (Atomics.sub(this.counters, UNFINISHED, tasks) === tasks) Atomics.notify(this.counters, UNFINISHED);
  }

  private awaitOthers(): void {
    for (let left, waits = 0; (left = Atomics.load(this.counters, UNFINISHED)) > 0;) {
      if (!this.awaitChange(UNFINISHED, left, WAIT_MS) && ++waits === MAX_WAITS)
        throw new TrainingError("a worker thread stopped answering; try `threads` 1");
    }
  }

  /** Returns false if the time ran out. */
  private awaitChange(counter: number, value: number, milliseconds: number): boolean {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(this.counters, counter) !== value) return true;
    return Atomics.wait(this.counters, counter, value, milliseconds) !== "timed-out";
  }
}
