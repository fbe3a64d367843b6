import type { Note } from "./redis";
import { type Member, withoutRepeats } from "./roll-call";

/** Tells the user of `run` how many workers it has whenever that changes, and why others are of no use. */
export function workerNews(self: Member, note: Note): (workers: readonly Member[]) => void {
  const noteOnce = withoutRepeats(note);
  let lastCount: number | undefined;
  return (workers) => {
    const count = workers.filter(({ id, version }) => id === self.id && version === self.version).length;
    if (count !== lastCount)
      note(
        count === 0
          ? `no workers yet; waiting for "woodchuck worker" to be started on ${self.root}`
          : `${count} ${count === 1 ? "worker" : "workers"} on the queue`,
      );
    lastCount = count;
    for (const { name, id, version, root } of workers) {
      if (id === self.id && version !== self.version)
        noteOnce(
          `worker ${name} refuses these trials: it has Woodchuck ${version}, and this is ${self.version}`,
        );
      if (id !== self.id && count === 0)
        noteOnce(
          `worker ${name} serves another folder, ${root}; if that holds this experiment, name it with --root`,
        );
    }
  };
}
