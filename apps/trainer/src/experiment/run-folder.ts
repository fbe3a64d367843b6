import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ProgressEvent } from "@woodchuck/core";
import { writeOutput } from "@woodchuck/core/node";
import { type Input, type Metrics, type Outcome, runName, type Shares, type Trial } from "./trial";

export const RUNS = "runs";
export const MODEL = "model.wck";
export const RECORD = "run.json";
export const DRAFT_PREFIX = ".draft-";

export type Epoch = Omit<Extract<ProgressEvent, { type: "epoch" }>, "type">;

/** A file that was read, with its path from the results folder. */
export type Source = Pick<Input, "path" | "hash" | "part">;

/** What `run.json` holds. */
export interface RunRecord {
  readonly kind: string;
  readonly key: string;
  readonly version: string;
  /** With the defaults filled in. */
  readonly options: Record<string, unknown>;
  readonly data: { train: Source[]; shares?: Shares; tune?: Source; files: Record<string, Source[]> };
  readonly backend: string;
  readonly seconds: number;
  readonly facts: Record<string, unknown>;
  readonly training: Record<string, unknown>;
  readonly datasheet: Record<string, unknown>;
  readonly curve: Epoch[];
  readonly notes: string[];
}

/** What `scores-<hash of the data>.json` holds. */
export interface ScoreRecord {
  readonly data: Source;
  readonly metrics: Metrics;
  /** All that `eval --json` gives. */
  readonly details: object;
  readonly notes: string[];
}

export const runFolder = (root: string, trial: Trial) => join(root, trial.results, RUNS, runName(trial));

export const scoreFile = (folder: string, { hash }: Input) => join(folder, `scores-${hash}.json`);

export const isTrained = (folder: string) => [MODEL, RECORD].every((name) => existsSync(join(folder, name)));

export const writeJson = (path: string, data: unknown) =>
  writeOutput(path, Buffer.from(`${JSON.stringify(data, undefined, 2)}\n`));

/** `undefined` for a file that is missing or damaged, since all of them can be made again. */
export function readJson<Data>(path: string): Data | undefined {
  try {
    return (JSON.parse(readFileSync(path, "utf8")) as Data | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The outcome of a trial that has nothing left to do. */
export function finishedOutcome(root: string, trial: Trial): Outcome | undefined {
  const folder = runFolder(root, trial);
  if (!isTrained(folder)) return undefined;
  if (!trial.score) return { trained: false };
  const metrics = readJson<ScoreRecord>(scoreFile(folder, trial.score))?.metrics;
  return metrics && { trained: false, metrics };
}
