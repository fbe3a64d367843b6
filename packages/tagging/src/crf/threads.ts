import type { Machine } from "./kernels";

/** What a worker needs to join a team. */
export interface WorkerSetup extends Machine {
  readonly board: SharedArrayBuffer;
}

export interface Threads {
  readonly cores: number;
  /** Starts a thread that serves until the team closes. Nothing waits for it, so one that fails is only missed. */
  readonly startWorker?: (setup: WorkerSetup, onFailure: (error: unknown) => void) => void;
}

/** `#crf-threads` is `node/threads.ts` in Node, and this file elsewhere. */
export const threads: Threads = { cores: 1 };
