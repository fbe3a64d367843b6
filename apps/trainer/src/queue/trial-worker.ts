import { once } from "node:events";
import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Job, WaitingError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { ProcessDeath, TrialFailure } from "../experiment/executor";
import { LocalProcesses } from "../experiment/local-processes";
import { plainOptions } from "../experiment/run-steps";
import { runName, type Trial } from "../experiment/trial";
import type { Address } from "./address";
import { admit, PREFIX, queueName, type Reply, TRIES, UNWANTED } from "./job";
import { type Note, redisError } from "./redis";
import { RollCall, withoutRepeats } from "./roll-call";
import type { SharedFolder } from "./shared-folder";
import { TIMES, within } from "./times";

/** What BullMQ reports of an outage, or of a job that went to another worker meanwhile. Both mend themselves. */
const PASSING = /E(CONN|PIPE|TIMEDOUT|HOST|NET|AI_)|connection is|socket timeout|\block\b|missing key/i;

/** Takes trials from the queue. They run in other processes, so this one is always free to renew their locks. */
export class TrialWorker {
  private readonly worker: Worker<unknown, Reply>;
  private readonly rollCall: RollCall;
  private readonly noteOnce: Note;
  private readonly idle: LocalProcesses[] = [];
  private readonly underWay = new Map<Job, AbortController>();
  private readonly closing = new AbortController();

  constructor(
    private readonly redis: Redis,
    private readonly address: Address,
    private readonly folder: SharedFolder,
    private readonly jobs: number,
    private readonly note: Note,
  ) {
    this.noteOnce = withoutRepeats(note);
    this.rollCall = new RollCall(redis, address, "worker", folder, note);
    this.worker = new Worker(queueName(folder), (job, token) => this.answer(job, token), {
      connection: redis,
      prefix: PREFIX,
      concurrency: jobs,
      lockDuration: TIMES.lease,
      lockRenewTime: 2 * TIMES.beat,
      stalledInterval: TIMES.beat,
      maxStalledCount: TRIES - 1,
      runRetryDelay: TIMES.beat,
    });
    this.worker.on("error", (error) => this.report(error));
  }

  /** Until it is closed. Rejects if Redis turns it away at the start. */
  async serve(): Promise<void> {
    const { signal } = this.closing;
    const { name, version } = this.rollCall.self;
    await Promise.all([this.worker.waitUntilReady(), this.beat()]).catch((error) =>
      Promise.reject(redisError(this.address, error)),
    );
    this.note(
      `worker ${name} (Woodchuck ${version}) serves ${this.folder.root} ` +
        `through ${this.address.shown}, ${this.jobs} at a time`,
    );
    while (!signal.aborted) {
      await sleep(TIMES.beat);
      await this.beat().catch((error) => this.report(error));
    }
  }

  /** Stops its trials, and hands them back for other workers. */
  async close(): Promise<void> {
    this.closing.abort();
    const left = Promise.allSettled([this.worker.close(), this.rollCall.leave()]);
    for (const stopper of this.underWay.values()) stopper.abort();
    await within(TIMES.leave, left);
    await Promise.all(this.idle.map((processes) => processes.close()));
    this.redis.disconnect();
  }

  private async beat(): Promise<void> {
    const { self } = this.rollCall;
    for (const { name, id, version } of await this.rollCall.call(this.closing.signal))
      if (id === self.id && version !== self.version)
        this.noteOnce(
          `refusing the trials of ${name}: it has Woodchuck ${version}, and this is ${self.version}`,
        );
    for (const [{ id }, stopper] of this.underWay)
      if (id && (await Job.fromId(this.worker, id))?.progress === UNWANTED) stopper.abort();
  }

  private report(error: unknown): void {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!this.closing.signal.aborted && !PASSING.test(`${code} ${message}`))
      this.noteOnce(redisError(this.address, error).message);
  }

  /** To throw is to ask for another try. */
  private async answer(job: Job<unknown, Reply>, token: string | undefined): Promise<Reply> {
    const worker = this.rollCall.self.name;
    const admitted = admit(this.folder.root, job.data);
    if ("refusal" in admitted) {
      this.note(`refused a job: ${admitted.refusal}`);
      return { worker, ...admitted };
    }
    const tell = (news: string) =>
      this.note(`${admitted.trial.results}: ${runName(admitted.trial)}: ${news}`);
    const stopper = new AbortController();
    const startedAt = performance.now();
    this.underWay.set(job, stopper);
    try {
      if (job.progress !== UNWANTED && !this.closing.signal.aborted) {
        tell("started");
        if (await this.runInProcess(admitted.trial, stopper.signal)) {
          tell(`done in ${((performance.now() - startedAt) / 1000).toFixed(1)} s`);
          return { worker };
        }
      }
    } catch (error) {
      if (!(error instanceof TrialFailure)) throw error;
      tell(`failed: ${plainOptions(error.message)}`);
      if (error instanceof ProcessDeath) throw error;
      return { worker, failure: error.message };
    } finally {
      this.underWay.delete(job);
    }
    if (this.closing.signal.aborted) {
      tell("handed back");
      await job.moveToWait(token);
      throw new WaitingError();
    }
    tell("dropped, as its run was stopped");
    // With no trace of the job, any other run that wants it sends it again.
    job.opts.removeOnComplete = true;
    return { worker };
  }

  /** False if `signal` stopped it. */
  private async runInProcess(trial: Trial, signal: AbortSignal): Promise<boolean> {
    const cores = availableParallelism() / this.jobs;
    const processes = this.idle.pop() ?? new LocalProcesses(this.folder.root, 1, cores);
    const stopped = once(signal, "abort").then(() => false);
    try {
      return await Promise.race([processes.run(trial).then(() => true), stopped]);
    } finally {
      if (signal.aborted) await processes.close();
      else this.idle.push(processes);
    }
  }
}
