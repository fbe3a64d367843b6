import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { scratchFolder } from "#testing";
import { beforeAll, expect, test, vi } from "vitest";
import { BIN, failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const lines = Array.from({ length: 600 }, (_, line) => `a${(line * line) % 7} of the b${(line * line) % 7}`);
const text = write("text.txt", lines.join("\r\n"));
const size = ["--units", "24", "--threads", "1", "--tokenizer", "whitespace"];
const training = (output, ...flags) => [
  "train",
  "rnnlm",
  text,
  "-o",
  output,
  ...size,
  "--epochs",
  "80",
  ...flags,
];
const unbroken = path("unbroken.wck");

beforeAll(() => expect(woodchuck(training(unbroken)).status).toBe(0), 60_000);

test("a trained model leaves no checkpoint, and works with the language-model commands", () => {
  expect(existsSync(`${unbroken}.checkpoint`)).toBe(false);
  expect(woodchuck(["eval", unbroken, text]).stdout).toContain("context carries from line to line");
  const alone = woodchuck(["eval", unbroken, text, "--no-carry-context", "--json"]).json();
  expect(alone).toMatchObject({ tokens: 3000, oov: 0, carryContext: false });
  expect(alone.perplexity).toBeLessThan(2);
  expect(woodchuck(["generate", unbroken, "--prompt", "a2", "--temperature", "0"]).stdout).toBe(
    "a2 of the b2\n",
  );
});

test.each(["SIGINT", "SIGKILL"])("after %s, --resume gives the unbroken run's file", async (signal) => {
  const output = write(`${signal}.wck`, "");
  const checkpoint = `${output}.checkpoint`;
  const child = spawn(process.execPath, [BIN, ...training(output, "--checkpoint-interval", "0.05")]);
  const ended = once(child, "exit");
  await vi.waitUntil(() => existsSync(checkpoint), { timeout: 30_000, interval: 5 });
  child.kill(signal);
  expect(await ended).toEqual(signal === "SIGINT" ? [130, null] : [null, signal]);
  expect(readFileSync(output, "utf8")).toBe("");
  expect(woodchuck(["eval", checkpoint, text, "--json"]).json().perplexity).toBeLessThan(12);
  expect(woodchuck(["inspect", checkpoint]).stdout).toMatch(/unfinished +a checkpoint at step/);

  expect(failure(training(output))).toMatch(/^2 woodchuck: .* holds an unfinished run; go on with --resume/);
  expect(failure(training(output, "--resume", "--seed", "5", "-q"))).toBe(
    "2 woodchuck: cannot --resume: --seed was 1, and is now 5\n",
  );
  expect(woodchuck(training(output, "--resume")).stderr).toContain("resuming at step");
  expect(readFileSync(output).equals(readFileSync(unbroken))).toBe(true);
  expect(existsSync(checkpoint)).toBe(false);
});

test("a run that diverges keeps the earlier model and the last good one, and its advice works", () => {
  const output = path("diverged.wck");
  copyFileSync(unbroken, output);
  const wild = ["--epochs", "4", "--schedule", "constant", "--checkpoint-interval", "0"];
  const elman = ["--cell", "elman", "--activation", "relu", "--optimizer", "sgd", "--clip", "0"];
  const at = (rate) => training(output, ...wild, ...elman, "--learning-rate", rate);
  expect(failure([...at("5"), "-q"])).toMatch(
    /^1 woodchuck: training diverged.*lower --learning-rate; the last good model is .*checkpoint: add --resume/,
  );
  expect(readFileSync(output).equals(readFileSync(unbroken))).toBe(true);
  expect(woodchuck(["eval", `${output}.checkpoint`, text, "--json"]).json().perplexity).toBeLessThan(13);
  expect(failure([...at("0.1"), "--resume"])).toMatch(/^0 .*--learning-rate was 5, and is 0.1 from here on/s);
});

test("an output in a folder of training data is refused before the run", () => {
  expect(failure(["train", "rnnlm", dirname(text), "-o", path("inside.wck")])).toMatch(
    /^1 woodchuck: cannot write .*checkpoint: it would be read as part of .*; put --output outside/,
  );
});
