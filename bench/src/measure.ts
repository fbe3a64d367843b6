import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const fromBench = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const BIN = createRequire(import.meta.url).resolve("woodchuck/bin/woodchuck.js");

/** A file that the benchmarks make. */
export function workPath(name: string): string {
  mkdirSync(fromBench("work"), { recursive: true });
  return fromBench(`work/${name}`);
}

export function dataPath(name: string): string {
  if (!process.env.WOODCHUCK_DATA)
    throw new Error("Set WOODCHUCK_DATA; docs/benchmarks.md says what it holds.");
  return join(process.env.WOODCHUCK_DATA, name);
}

export interface Run {
  readonly seconds: number;
  readonly megabytes: number;
  readonly stdout: string;
}

/** Runs a program under GNU time, for its wall time and peak memory. */
export function measure(program: string, args: string[], env: Record<string, string> = {}): Run {
  const log = workPath("memory.txt");
  const startedAt = performance.now();
  const run = spawnSync("/usr/bin/time", ["-f", "%M", "-o", log, program, ...args], {
    encoding: "utf8",
    env: { ...process.env, ...env },
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - startedAt) / 1000;
  if (run.status !== 0)
    throw new Error(`${program} ${args.join(" ")} failed: ${run.error?.message ?? run.stderr}`);
  return { seconds, megabytes: Number(readFileSync(log, "utf8")) / 1000, stdout: run.stdout };
}

export const figuresOf = ({ stdout }: Run) => JSON.parse(stdout) as Record<string, number>;

/** The whole command is timed, with Node's start. */
export const woodchuck = (...args: string[]) => measure(process.execPath, [BIN, ...args]);

/** A script in `peers/`. It reports its own time, which leaves out Python's start and imports. */
export function python(script: string, args: string[], env?: Record<string, string>): Run {
  const run = measure(process.env.PYTHON ?? "python3", [fromBench(`peers/${script}.py`), ...args], env);
  return { ...run, seconds: figuresOf(run).seconds };
}

/** The middle of three runs by time, for jobs short enough to be noisy. */
export const median = (job: () => Run) => [job(), job(), job()].sort((a, b) => a.seconds - b.seconds)[1];
