import { availableParallelism } from "node:os";
import { option, OptionError, pickOptions } from "@woodchuck/core";
import type { Command } from "commander";
import { Interruption, SIGNALS } from "../checkpoints";
import { addFlags, type OutputFlags, withExample } from "../flags";
import { chosenAddress, QUEUE_VARIABLE } from "../queue/address";
import { notesOf } from "../queue/queue-flags";
import { openSharedFolder } from "../queue/shared-folder";
import { reportFailure } from "../terminal/failure";

const workerOptions = {
  jobs: option.integer(undefined, "the most trials to run at once (default: one for each core)", {
    min: 1,
    max: 1024,
  }),
};

export default function define(command: Command): void {
  command
    .argument("<folder>", "the shared folder; trials read and write only under it")
    .option("--queue <url>", `the Redis to take trials from (default: $${QUEUE_VARIABLE})`)
    .option("-q, --quiet", "print no progress or notes")
    .action(work);
  addFlags(command, workerOptions);
  withExample(command, "woodchuck worker /mnt/studies --queue redis://queue.example:6379");
}

async function work(path: string, flags: OutputFlags & { queue?: string }): Promise<void> {
  const { jobs = availableParallelism() } = pickOptions(workerOptions, flags);
  const address = chosenAddress(flags.queue);
  // An address in the folder's place must not be repeated in a message.
  if (!address || path.includes("://"))
    throw new OptionError(`name a folder, and give Redis's address with \`queue\` or in ${QUEUE_VARIABLE}`);
  const folder = await openSharedFolder(path);
  // The trials' processes inherit these.
  Object.assign(process.env, { TMPDIR: folder.scratch, TEMP: folder.scratch, [QUEUE_VARIABLE]: "" });
  const redis = await (await import("../queue/redis")).connect(address);
  const { TrialWorker } = await import("../queue/trial-worker");

  const worker = new TrialWorker(redis, address, folder, jobs, notesOf(flags));
  const stopped = new Promise<void>((resolve) => {
    for (const signal of SIGNALS)
      process.on(signal, () => {
        process.exitCode = new Interruption(signal).exitStatus;
        resolve();
      });
  });
  await Promise.race([worker.serve(), stopped]).catch(reportFailure);
  await worker.close();
  // While Redis is away, BullMQ keeps trying on a connection of its own.
  process.exit();
}
