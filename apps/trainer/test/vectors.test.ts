import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { BIN, failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const lines = [
  "the cat purrs and sleeps",
  "the kitten purrs and sleeps",
  "a bus stops in town",
  "a tram stops in town",
];
const text = `${lines.join("\n")}\n`.repeat(10_000);
const model = path("vectors.wck");

beforeAll(() => {
  const trained = woodchuck(
    ["train", "skipgram", "-", "-o", model, "--dim", "10", "--threads", "2", "--json"],
    { input: text },
  );
  expect(trained.json()).toMatchObject({ words: 12, dim: 10, data: { tokens: 200_000 } });
});

test("similar and analogy list words", () => {
  expect(woodchuck(["similar", model, "Cat", "--top", "1"]).stdout).toMatch(/^kitten +[01]\.\d{3}\n$/);
  expect(woodchuck(["analogy", model, "cat", "kitten", "bus", "--json"]).json().neighbours[0].word).toBe(
    "tram",
  );
  expect(failure(["similar", model, "dog"])).toMatch(/^1 woodchuck: "dog" is not in the model's vocabulary/);
});

test("eval tells pairs from analogies", () => {
  const pairs = write("pairs.tsv", "cat\tkitten\t9\ncat\tbus\t1\n");
  expect(woodchuck(["eval", model, pairs, "--json"]).json()).toMatchObject({ spearman: 1, coverage: 1 });
  const analogies = write("analogies.txt", ": pets\ncat kitten bus tram\ncat kitten dog puppy\n");
  expect(woodchuck(["eval", model, analogies, "--json"]).json()).toMatchObject({
    accuracy: 1,
    coverage: 0.5,
  });
});

test.each([
  ["word2vec", "vectors.bin"],
  ["word2vec-text", "vectors.txt.gz"],
])("a %s export answers as the model does", (format, name) => {
  expect(woodchuck(["export", model, "--format", format, "-o", path(name)]).status).toBe(0);
  expect(woodchuck(["similar", path(name), "bus", "--json"]).json()).toEqual(
    woodchuck(["similar", model, "bus", "--json"]).json(),
  );
});

test("Ctrl-C ends training and writes nothing", async () => {
  const child = spawn(process.execPath, [
    BIN,
    "train",
    "skipgram",
    write("text.txt", text),
    "-o",
    path("stopped.wck"),
    "--epochs",
    "100000",
  ]);
  child.stderr.on("data", (output) => String(output).includes("epoch") && child.kill("SIGINT"));
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect(existsSync(path("stopped.wck"))).toBe(false);
});
