import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { type Executor, TrialFailure } from "./executor";
import type { Outcome, Trial } from "./trial";

export interface Request {
  readonly root: string;
  readonly trial: unknown;
  readonly threads: number;
}

export type Reply = { outcome: Outcome } | { failure: string };

interface Job {
  readonly trial: Trial;
  resolve(outcome: Outcome): void;
  reject(error: Error): void;
}

/**
 * Runs trials in up to `jobs` processes, which start when needed and serve one trial after another. Processes,
 * since a native backend does not load in a second thread, and a trial that runs out of memory must fail alone.
 */
export class LocalProcesses implements Executor {
  private readonly waiting: Job[] = [];
  private readonly processes = new Map<ChildProcess, Job | undefined>();
  private closed = false;

  constructor(
    readonly root: string,
    private readonly jobs = availableParallelism(),
  ) {}

  run(trial: Trial): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ trial, resolve, reject });
      this.dispatchSoon();
    });
  }

  /** Kills the processes. Trials that have not finished never settle. */
  async close(): Promise<void> {
    this.closed = true;
    const running = [...this.processes.keys()].filter((child) => child.kill("SIGKILL"));
    await Promise.all(running.map((child) => once(child, "exit")));
  }

  /** Waits for the other trials that are ready, so that the cores are shared among them all. */
  private dispatchSoon(): void {
    setImmediate(() => this.dispatch());
  }

  private dispatch(): void {
    while (!this.closed && this.waiting.length > 0) {
      const idle = [...this.processes].filter(([, job]) => !job).map(([child]) => child);
      const busy = this.processes.size - idle.length;
      if (busy >= this.jobs) return;
      const sharing = Math.min(this.jobs, busy + this.waiting.length);
      const threads = Math.max(1, Math.floor(availableParallelism() / sharing));
      const child = idle.at(0) ?? this.start();
      const [job] = this.waiting.splice(0, 1);
      this.processes.set(child, job);
      child.send({ root: this.root, trial: job.trial, threads } satisfies Request, () => undefined);
    }
  }

  private start(): ChildProcess {
    // Standard output is the leaderboard's alone.
    const child = fork(new URL("./trial-process.js", import.meta.url), { stdio: ["ignore", 2, 2, "ipc"] });
    const lose = (cause: string) => {
      if (!this.closed) this.processes.get(child)?.reject(new TrialFailure(`its process ${cause}`));
      this.processes.delete(child);
      this.dispatchSoon();
    };
    child.on("error", ({ message }) => lose(`failed: ${message}`));
    child.on("exit", (status, signal) =>
      lose(signal ? `was ended by ${signal}, perhaps for lack of memory` : `ended with status ${status}`),
    );
    child.on("message", (reply: Reply) => {
      const job = this.processes.get(child);
      if (!job) return;
      this.processes.set(child, undefined);
      if ("outcome" in reply) job.resolve(reply.outcome);
      else job.reject(new TrialFailure(reply.failure));
      this.dispatchSoon();
    });
    return child;
  }
}
