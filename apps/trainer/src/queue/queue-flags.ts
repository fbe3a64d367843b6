import { parse, resolve } from "node:path";
import { OptionError } from "@woodchuck/core";
import type { Command } from "commander";
import type { Executor } from "../experiment/executor";
import { LocalProcesses } from "../experiment/local-processes";
import type { OutputFlags } from "../flags";
import { printable } from "../terminal/output";
import { chosenAddress, QUEUE_VARIABLE } from "./address";
import type { Note } from "./redis";

export interface QueueFlags extends OutputFlags {
  queue?: string | false;
  root?: string;
}

export const addQueueFlags = (command: Command) =>
  command
    .option("--queue <url>", `send the trials to workers, through this Redis (default: $${QUEUE_VARIABLE})`)
    .option("--no-queue", `run the trials here, though ${QUEUE_VARIABLE} is set`)
    .option("--root <folder>", "the folder that the workers were given (default: the experiment's)");

export const notesOf =
  ({ quiet }: OutputFlags): Note =>
  (message) => {
    if (!quiet) console.error(printable(message));
  };

/** Where trials will run, and the folder that their paths start from. */
export interface Venue {
  readonly root: string;
  openExecutor(this: void): Promise<Executor>;
}

export async function chooseVenue(
  experimentFolder: string,
  { jobs, dryRun }: { jobs?: number; dryRun: boolean },
  flags: QueueFlags,
): Promise<Venue> {
  const address = chosenAddress(flags.queue);
  if (!address) {
    if (flags.root !== undefined && flags.queue !== false) throw new OptionError("`root` needs `queue`");
    // The user's own processes may read whatever the user can.
    const { root } = parse(experimentFolder);
    return { root, openExecutor: () => Promise.resolve(new LocalProcesses(root, jobs)) };
  }
  if (jobs !== undefined)
    throw new OptionError("with a queue, give `jobs` to each worker; or run the trials here, with `noQueue`");
  const root = resolve(flags.root ?? experimentFolder);
  // Before the data is hashed, which can take minutes.
  if (!dryRun) (await (await import("./redis")).connect(address)).disconnect();
  return {
    root,
    openExecutor: async () =>
      (await import("./queue-executor")).QueueExecutor.open(address, root, notesOf(flags)),
  };
}
