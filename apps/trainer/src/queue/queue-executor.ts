import { setMaxListeners } from "node:events";
import { readdir } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Job, Queue } from "bullmq";
import type { Redis } from "ioredis";
import * as v from "valibot";
import { type Executor, TrialFailure } from "../experiment/executor";
import { finishedOutcome, isTrained, runFolder } from "../experiment/run-folder";
import { type Outcome, type Trial, trialId } from "../experiment/trial";
import type { Address } from "./address";
import { COPY_ADVICE, jobOf, PREFIX, queueName, replySchema, TRIES, UNWANTED } from "./job";
import { connect, type Note, QueueError, redisError } from "./redis";
import { RollCall, withoutRepeats } from "./roll-call";
import { openSharedFolder, type SharedFolder } from "./shared-folder";
import { TIMES, within } from "./times";
import { workerNews } from "./worker-news";

/** `run` removes each job as it ends. This bounds what a `run` that was killed leaves behind. */
const UNCLAIMED = { count: 200, age: 60 };

/** Jobs sent in one step, so that no step of a large sweep takes long. */
const BATCH = 500;

interface Wanted {
  readonly trial: Trial;
  sent: boolean;
  resolve(job: Job): void;
  reject(error: Error): void;
}

/**
 * Runs trials on workers. It compares what it wants with what Redis holds, again and again, rather than follow
 * events. So nothing is missed in an outage, and a job that Redis forgot or another `run` took away is sent again.
 */
export class QueueExecutor implements Executor {
  readonly root: string;
  private readonly queue: Queue;
  private readonly rollCall: RollCall;
  private readonly noteOnce: Note;
  /** By job id, which is the same for the same work, so that a restarted `run` joins the trials under way. */
  private readonly wanted = new Map<string, Wanted>();
  private readonly closing = new AbortController();
  private failure?: QueueError;
  private checkedAt = 0;

  static async open(address: Address, root: string, note: Note): Promise<QueueExecutor> {
    const folder = await openSharedFolder(root);
    return new QueueExecutor(await connect(address), address, folder, note);
  }

  private constructor(
    private readonly redis: Redis,
    private readonly address: Address,
    folder: SharedFolder,
    note: Note,
  ) {
    this.root = folder.root;
    setMaxListeners(0, this.closing.signal);
    this.noteOnce = withoutRepeats(note);
    this.rollCall = new RollCall(redis, address, "run", folder, note);
    this.queue = new Queue(queueName(folder), {
      connection: redis,
      prefix: PREFIX,
      streams: { events: { maxLen: 100 } },
      defaultJobOptions: { attempts: TRIES, removeOnComplete: UNCLAIMED, removeOnFail: UNCLAIMED },
    });
    // A broken connection mends itself, and any other fault also fails a command.
    this.queue.on("error", () => undefined);
    const news = workerNews(this.rollCall.self, note);
    void this.repeat(TIMES.poll, () => this.collect().then(() => this.send()));
    void this.repeat(TIMES.beat, async () => {
      const workers = await this.rollCall.call(this.closing.signal);
      if (this.wanted.size > 0) news(workers);
    });
  }

  async run(trial: Trial): Promise<Outcome> {
    if (this.failure) throw this.failure;
    // Decided here, as a worker may die between saving a model and saying so.
    const trained = !isTrained(runFolder(this.root, trial));
    const job = await new Promise<Job>((resolve, reject) =>
      this.wanted.set(trialId(trial), { trial, sent: false, resolve, reject }),
    );
    const reply: unknown = job.returnvalue;
    if (!v.is(replySchema, reply)) throw new TrialFailure(lossOf(job));
    const { worker, refusal, failure } = reply;
    if (refusal) throw new QueueError(`worker ${worker} refuses a trial: ${refusal}`);
    if (failure) {
      this.noteOnce(`a trial failed on worker ${worker}`);
      throw new TrialFailure(failure);
    }
    return { ...(await this.outcomeInFolder(trial, worker)), trained };
  }

  /** Withdraws the trials that have not finished. They never settle. */
  async close(): Promise<void> {
    this.closing.abort();
    const withdraw = async (id: string) => {
      if (!(await this.queue.remove(id))) await this.queue.updateJobProgress(id, UNWANTED);
    };
    const tidy = () => Promise.allSettled([...[...this.wanted.keys()].map(withdraw), this.rollCall.leave()]);
    if (this.redis.status === "ready") await within(TIMES.leave, tidy());
    this.redis.disconnect();
  }

  private async repeat(pause: number, step: () => Promise<void>): Promise<void> {
    const { signal } = this.closing;
    try {
      for (;;) {
        if (!(await within(TIMES.outage, step(), signal)))
          throw new QueueError(
            `Redis at ${this.address.shown} has not answered for ${TIMES.outage / 1000} s; ` +
              "finished trials are kept, and the same command goes on from them",
          );
        await sleep(pause, undefined, { signal });
      }
    } catch (error) {
      if (signal.aborted) return;
      this.failure = redisError(this.address, error);
      for (const wanted of this.wanted.values()) wanted.reject(this.failure);
    }
  }

  private async send(): Promise<void> {
    const unsent = [...this.wanted].filter(([, { sent }]) => !sent).slice(0, BATCH);
    if (unsent.length === 0) return;
    // An earlier run's failure must not stand for this one's. A job under way is locked, and stays.
    await Promise.all(unsent.map(([id]) => this.queue.remove(id)));
    if (this.closing.signal.aborted) return;
    await this.queue.addBulk(
      unsent.map(([jobId, { trial }]) => ({ name: trial.kind, data: jobOf(trial), opts: { jobId } })),
    );
    for (const [, wanted] of unsent) wanted.sent = true;
  }

  private async collect(): Promise<void> {
    if (this.wanted.size === 0) return;
    const ended = await this.queue.getRanges(["completed", "failed"], 0, -1);
    await Promise.all(ended.filter((id) => this.wanted.get(id)?.sent).map((id) => this.take(id)));
    if (performance.now() - this.checkedAt < TIMES.beat) return;
    this.checkedAt = performance.now();
    const held = new Set(await this.queue.getRanges(["wait", "active", "completed", "failed"], 0, -1));
    for (const [id, wanted] of this.wanted) wanted.sent &&= held.has(id);
  }

  private async take(id: string): Promise<void> {
    const job = await this.queue.getJob(id);
    // Another run that wants the same trial may have just removed it, or sent it anew.
    if (!job?.finishedOn) return;
    await this.queue.remove(id);
    this.wanted.get(id)?.resolve(job);
    this.wanted.delete(id);
  }

  /** Network storage can take a while to show what another machine wrote. */
  private async outcomeInFolder(trial: Trial, worker: string): Promise<Outcome> {
    const folder = runFolder(this.root, trial);
    const missing = `worker ${worker} finished a trial, but its files are not in ${this.root}`;
    for (let waited = 0; waited < TIMES.storage; waited += TIMES.beat) {
      // Opening a folder has NFS look at it afresh.
      for (const path of [dirname(folder), folder]) await readdir(path).catch(() => undefined);
      const outcome = finishedOutcome(this.root, trial);
      if (outcome) return outcome;
      if (waited > 0) this.noteOnce(`${missing} yet; waiting for them`);
      await sleep(TIMES.beat, undefined, { signal: this.closing.signal });
    }
    throw new QueueError(`${missing}; ${COPY_ADVICE}`);
  }
}

function lossOf({ failedReason }: Job): string {
  if (!failedReason) return "its worker's reply cannot be read";
  return failedReason.startsWith("job stalled")
    ? `its worker died or fell silent, ${TRIES} times`
    : `${failedReason}, on the last of ${TRIES} tries`;
}
