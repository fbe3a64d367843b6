/** In milliseconds. */
export const TIMES = {
  /** For Redis's first answer. */
  connect: 5000,
  reconnect: 500,
  /** A connection that owes an answer for this long is made anew. Longer than a worker's 5 s wait for a job. */
  silence: 15_000,
  /** How long `run` waits for Redis to come back. Workers wait for ever. */
  outage: 60_000,
  /** Between looks for finished jobs. */
  poll: 50,
  /** Between roll calls, and between looks for jobs that are lost, stalled or unwanted. */
  beat: 1000,
  /** A worker that is silent for this long counts as dead, and loses its trials. */
  lease: 10_000,
  /** For a worker's files to show on this machine. NFS remembers a folder's contents for up to a minute. */
  storage: 65_000,
  /** For tidying up in Redis on the way out. */
  leave: 3000,
} as const;

/** Whether `work` was done in time, and before `signal`. It is not stopped. */
export async function within(milliseconds: number, work: Promise<unknown>, signal?: AbortSignal) {
  let giveUp!: () => void;
  const late = new Promise<boolean>((resolve) => (giveUp = () => resolve(false)));
  const timer = setTimeout(giveUp, milliseconds);
  signal?.addEventListener("abort", giveUp);
  try {
    return await Promise.race([work.then(() => true), late]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
}
