import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { ProgressEvent } from "@woodchuck/core";
import { expect, it } from "vitest";
import { scratchFolder } from "#testing";
import { hashOf, stampOf } from "./fingerprint";
import { readJson, runFolder, type RunRecord } from "./run-folder";
import { runTrial } from "./run-trial";
import type { Trial } from "./trial";

const { path, write } = scratchFolder();
const root = path("root");
mkdirSync(root);

async function input(name: string, text: string) {
  const file = write(`root/${name}`, text);
  return { path: name, hash: await hashOf(file), stamp: (await stampOf(file)).stamp };
}

const train = [await input("train.txt", "red fox runs\nred hen sits\nold fox sits\n")];
const trialOf = (results: string, changes: Partial<Trial> = {}): Trial => ({
  results,
  kind: "ngram",
  options: { order: 2 },
  files: {},
  train,
  ...changes,
});

it("keeps one run of a trial that runs twice at once, and then trains no more", async () => {
  const trial = trialOf("doubled", { score: await input("dev.txt", "red fox sits\n") });
  const outcomes = await Promise.all([runTrial(root, trial), runTrial(root, trial)]);
  expect(outcomes.map(({ trained }) => trained).sort()).toEqual([false, true]);
  expect(readdirSync(join(root, "doubled/runs"))).toHaveLength(1);
  expect(await runTrial(root, trial)).toEqual({ trained: false, metrics: outcomes[0].metrics });
});

it("counts bits for each byte, and charges an unknown word for its spelling", async () => {
  const score = async (text: string) =>
    (await runTrial(root, trialOf("bits", { score: await input("bits.txt", text) }))).metrics ?? {};
  const known = await score("red fox sits\n\nold hen\n");
  expect(known.bitsPerByte).toBeCloseTo((7 * Math.log2(known.perplexity)) / 21, 6);
  const unknown = await score("red qzjxw sits\n");
  expect(15 * unknown.bitsPerByte).toBeGreaterThan(4 * Math.log2(unknown.perplexity) + 10);
});

it("files no model under the hash of data that has changed", async () => {
  const trial = trialOf("changed", { train: [await input("moving.txt", "one\n")] });
  write("root/moving.txt", "another\n");
  await expect(runTrial(root, trial)).rejects.toThrow(/^moving.txt has changed/);
  expect(readdirSync(root)).not.toContain("changed");
});

it("stays under its root", async () => {
  const outside = write("outside.txt", "a b\n");
  symlinkSync(outside, join(root, "link.txt"));
  symlinkSync(path(""), join(root, "up"));
  const reading = (name: string) => trialOf("out", { train: [{ ...train[0], path: name }] });
  for (const [trial, message] of [
    [reading("../outside.txt"), /must lead down/],
    [reading(outside), /must lead down/],
    [reading("link.txt"), /through a link/],
    [trialOf("up/results"), /through a link/],
    [trialOf("out", { options: { vocabulary: outside } }), /names a file/],
    [trialOf("out", { options: { tempFolder: path("") } }), /no option "tempFolder"/],
    [trialOf("out", { kind: "constructor" }), /no kind of model/],
  ] as const)
    await expect(runTrial(root, trial)).rejects.toThrow(message);
  expect(readdirSync(path("")).sort()).toEqual(["outside.txt", "root"]);
});

it("goes on from a checkpoint to the same model and curve", async () => {
  const network = {
    kind: "fflm",
    options: { dim: 8, units: 8, epochs: 4, batchSize: 16, backend: "wasm", threads: 1 },
    train: [await input("long.txt", "red fox runs\nold hen sits\n".repeat(200))],
  };
  const [whole, stopped] = [trialOf("whole", network), trialOf("stopped", network)];
  await runTrial(root, whole);
  const stopper = new AbortController();
  const onProgress = (event: ProgressEvent) => event.type === "epoch" && event.epoch === 2 && stopper.abort();
  await expect(runTrial(root, stopped, { onProgress, signal: stopper.signal })).rejects.toThrow(/abort/);
  await runTrial(root, stopped);

  const [first, second] = [whole, stopped].map((trial) =>
    readJson<RunRecord>(join(runFolder(root, trial), "run.json")),
  );
  expect(second?.notes.join()).toMatch(/resuming at step/);
  expect(second?.curve).toEqual(first?.curve);
  const [a, b] = [whole, stopped].map((trial) => readFileSync(join(runFolder(root, trial), "model.wck")));
  expect(a.equals(b)).toBe(true);
  expect(readdirSync(join(root, "stopped/runs"))).toHaveLength(1);
});
