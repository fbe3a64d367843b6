import { existsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, quote } from "@woodchuck/core";
import * as v from "valibot";
import { version } from "../../package.json";
import { parseTrial, type Trial } from "../experiment/trial";
import { OWN_FOLDER, type SharedFolder } from "./shared-folder";

/** Every key in Redis starts with this. */
export const PREFIX = "woodchuck";

/** A queue for each folder and version, so that a worker is never offered a trial that others could run and it cannot. */
export const queueName = ({ id }: Pick<SharedFolder, "id">) => `${id}-${version}`;

/** How often a trial may lose its process, and how often its worker, before it fails. */
export const TRIES = 3;

/** As a job's progress, tells its worker to drop it. */
export const UNWANTED = "unwanted";

const jobSchema = v.strictObject({ version: v.string(), trial: v.unknown() });

export const jobOf = (trial: Trial) => ({ version, trial });

/** Scores are not sent: `run` reads them from the shared folder. */
export const replySchema = v.strictObject({
  worker: v.string(),
  /** The trial is at fault, and would fail anywhere. */
  failure: v.optional(v.string()),
  /** The worker would not start it. */
  refusal: v.optional(v.string()),
});

export type Reply = v.InferOutput<typeof replySchema>;

/** The checks that need no reading. The trial's own process checks its options, links and data. */
export function admit(root: string, job: unknown): { trial: Trial } | { refusal: string } {
  if (!v.is(jobSchema, job)) return { refusal: "the job is not a trial" };
  if (job.version !== version)
    return { refusal: `it is for Woodchuck ${quote(job.version)}, and the worker has ${version}` };
  try {
    const trial = parseTrial(job.trial);
    if (existsSync(join(root, trial.results))) return { trial };
    return { refusal: `${root} has no ${quote(trial.results)}; ${COPY_ADVICE}` };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

export const COPY_ADVICE = `if the worker has a copy of the shared folder, stop it and remove ${OWN_FOLDER} from the copy`;
