import { createHash } from "node:crypto";
import { OptionError } from "@woodchuck/core";
import * as v from "valibot";
import { version } from "../../package.json";

const isBelow = (path: string) =>
  !/[\\\0]|^[a-z]:/i.test(path) && path.split("/").every((name) => !["", ".", ".."].includes(name));

const pathSchema = v.pipe(v.string(), v.check(isBelow, "a path must lead down from the root folder, with /"));
const hashSchema = v.pipe(v.string(), v.regex(/^[0-9a-f]{16,64}$/));

/** A file or folder that a trial reads. Without a stamp it is another run's model, and `hash` is that run's key. */
const inputSchema = v.strictObject({ path: pathSchema, hash: hashSchema, stamp: v.optional(hashSchema) });

/** With `part` it is that share of the training data. Then `hash` stands for the share, and `path` is only shown. */
const heldOutSchema = v.strictObject({
  ...inputSchema.entries,
  part: v.optional(v.picklist(["dev", "test"])),
});

const shareSchema = v.optional(v.pipe(v.number(), v.gtValue(0), v.ltValue(1)));

const valueSchema = v.union([v.string(), v.number(), v.boolean(), v.array(v.string())]);

/** One model to train and to score, as plain data. Paths start from a root folder, which each machine chooses. */
export const trialSchema = v.strictObject({
  /** The experiment's results folder. */
  results: pathSchema,
  kind: v.pipe(v.string(), v.regex(/^[a-z0-9-]+$/)),
  options: v.record(v.string(), valueSchema),
  /** The options that name files. */
  files: v.record(v.string(), v.pipe(v.array(inputSchema), v.nonEmpty())),
  train: v.pipe(v.array(inputSchema), v.nonEmpty()),
  /** The shares of `train` that a classifier is not trained on. */
  shares: v.optional(v.strictObject({ dev: shareSchema, test: shareSchema })),
  /** Held-out data for early stopping and calibration. */
  tune: v.optional(heldOutSchema),
  /** The data to score the model on. It is no part of the run's key. */
  score: v.optional(heldOutSchema),
});

export type Trial = v.InferOutput<typeof trialSchema>;
export type Input = v.InferOutput<typeof heldOutSchema>;
export type Shares = NonNullable<Trial["shares"]>;
export type Value = v.InferOutput<typeof valueSchema>;

/** The numbers that `eval --json` gives. */
export type Metrics = Record<string, number>;

export const outcomeSchema = v.strictObject({
  /** False if the model was there already. */
  trained: v.boolean(),
  metrics: v.optional(v.record(v.string(), v.number())),
});

export type Outcome = v.InferOutput<typeof outcomeSchema>;

export function parseTrial(data: unknown): Trial {
  const { success, output, issues } = v.safeParse(trialSchema, data);
  if (success) return output;
  throw new OptionError(
    `this is not a trial: ${v.getDotPath(issues[0]) ?? "its data"}: ${issues[0].message}`,
  );
}

export const digest = (data: unknown) =>
  createHash("sha256").update(JSON.stringify(data)).digest("hex").slice(0, 16);

const sorted = <Item>(record: Record<string, Item>) =>
  Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));

const hashes = (inputs: readonly Input[]) => inputs.map(({ hash }) => hash);

/** Stands for all that the model depends on: contents, and never paths or times. */
export const runKey = ({ kind, options, files, train, shares, tune }: Trial) =>
  digest([
    version,
    kind,
    sorted(options),
    sorted(files).map(([name, inputs]) => [name, hashes(inputs)]),
    hashes(train),
    tune?.hash,
    ...(shares ? [shares.dev, shares.test] : []),
  ]);

/** The same for two trials that do the same work. */
export const trialId = (trial: Trial) => digest([trial.results, runKey(trial), trial.score?.hash]);

export const runName = (trial: Trial) => `${trial.kind}-${runKey(trial)}`;

export const inputsOf = ({ train, tune, score, files }: Trial): Input[] =>
  [train, tune ?? [], score ?? [], ...Object.values(files)].flat();
