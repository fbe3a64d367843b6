import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

/** A line of the GPU benchmark's table. */
export type Row = [job: string, runsOn: string, speed: string, seconds: string, quality: string];

/** Small inputs, to see that the benchmark works on a software adapter. */
export const isTiny = process.argv.includes("--tiny");

export const output = (program: string, args: string[]) =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

export function woodchuck(command: string): { seconds: number; stdout: string } {
  const startedAt = performance.now();
  const stdout = output(process.execPath, ["node_modules/woodchuck/bin/woodchuck.js", ...command.split(" ")]);
  return { seconds: (performance.now() - startedAt) / 1000, stdout };
}

export const perSecond = (rate: number, unit: string) => `${Math.round(rate).toLocaleString("en")} ${unit}/s`;

/** The path of a new file with the first lines of another. */
export function headOf(path: string, lines: number): string {
  writeFileSync(`tiny.${path}`, readFileSync(path, "utf8").split("\n", lines).join("\n"));
  return `tiny.${path}`;
}

export const ptb = (part: string) => (isTiny ? headOf(`ptb.${part}.txt`, 60) : `ptb.${part}.txt`);

export function perplexityOf(model: string, test: string): string {
  const { perplexity } = JSON.parse(woodchuck(`eval ${model} ${test} --json`).stdout) as {
    perplexity: number;
  };
  return `test perplexity ${perplexity.toFixed(1)}`;
}
