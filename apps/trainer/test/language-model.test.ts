import { existsSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const corpus = write("corpus.txt", "red fox runs\nred hen sits\nold fox sits\n".repeat(5));
const model = path("model.wck");
const recordsOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

beforeAll(() => {
  expect(woodchuck(["train", "ngram", corpus, "--order", "3", "-o", model]).status).toBe(0);
});

test("eval gives the same for a model and its gzipped ARPA export, under any name", () => {
  const held = write("held.txt", "\ufeffred owl sits\r\n\r\nold fox runs\r\n");
  const scores = woodchuck(["eval", model, held, "--json"]).json();
  expect(scores).toMatchObject({ tokens: 8, oov: 1, sentences: 2 });
  woodchuck(["export", model, "--format", "arpa", "-o", path("model.lm.gz")]);
  expect(gunzipSync(readFileSync(path("model.lm.gz"))).toString()).toMatch(/^\\data\\\nngram 1=9\n/);
  expect(woodchuck(["eval", path("model.lm.gz"), held, "--json"]).json().perplexity).toBeCloseTo(
    scores.perplexity,
    3,
  );
});

test("predict scores each line, or keeps those under a threshold", () => {
  const input = "red fox runs\nqwxz zzkj\n\n";
  expect(woodchuck(["predict", model], { input }).stdout).toMatch(
    /^-[\d.]+\t[\d.]+\t4\t0\n.*\t3\t2\n.*\t1\t0\n$/,
  );
  expect(woodchuck(["predict", model, "--max-perplexity", "5"], { input }).stdout).toBe("red fox runs\n");
  expect(woodchuck(["predict", model], { input: "" })).toMatchObject({ status: 0, stdout: "" });
});

test("predict keeps the other fields of records and tables", () => {
  const input = '{"id":12345678901234567890,"text":"red fox runs\\nold fox sits"}\n{"id":2,"text":"qwxz"}\n';
  expect(woodchuck(["predict", model, "--max-perplexity", "5"], { input }).stdout).toMatch(
    /^\{"id":12345678901234567890,"text":".*","perplexity":[\d.]+,"tokens":8,"oov":0\}\n$/,
  );
  const [, record] = recordsOf(woodchuck(["predict", model, write("rows.jsonl", input), "--json"]));
  expect(Object.keys(record)).toEqual(["id", "text", "perplexity", "tokens", "oov", "log10Probability"]);
  const table = write("rows.csv", 'id,text\n1,"red fox\nruns"\n');
  expect(woodchuck(["predict", model, table]).stdout).toMatch(
    /^id,text,perplexity,tokens,oov\n1,"red fox\nruns",[\d.]+,5,0\n$/,
  );
  expect(woodchuck(["predict", model, table, "--json"]).json()).toMatchObject({ tokens: 5 });
});

test("threads that share an ARPA model give what one thread does", () => {
  const long = write(
    "long.txt",
    Array.from({ length: 400_000 }, (_, n) => `red fox w${n % 999} sits\n`).join(""),
  );
  woodchuck(["export", model, "--format", "arpa", "-o", path("model.arpa")]);
  const [one, two] = ["1", "2"].map(
    (threads) =>
      woodchuck(["predict", path("model.arpa"), long, "--threads", threads], { maxBuffer: Infinity }).stdout,
  );
  expect(one.split("\n")).toHaveLength(400_001);
  expect(two === one).toBe(true);
});

test("generate, next and rank", () => {
  expect(woodchuck(["generate", model, "--prompt", "old", "--top-k", "1", "--count", "2"]).stdout).toBe(
    "old fox sits\n".repeat(2),
  );
  expect(woodchuck(["next", model, "old", "--top", "1"]).stdout).toMatch(/^fox {2}0\.\d+\n$/);
  const ranked = recordsOf(woodchuck(["rank", model, "--json"], { input: "fox red runs\n\nred fox runs\n" }));
  expect(ranked.map(({ index }) => index)).toEqual([2, 0]);
});

test("interpolate mixes models that were trained with one vocabulary", () => {
  const [other, mixed] = [path("other.wck"), path("mixed.wck")];
  const text = write("other.txt", "hen runs far\n");
  woodchuck(["train", "ngram", text, "--vocabulary", write("words.txt", "hen 3\r\nruns\r\n"), "-o", other]);
  expect(failure(["interpolate", model, other, "-o", mixed])).toMatch(
    /^1 .*train both with one --vocabulary\n$/,
  );
  woodchuck(["train", "ngram", text, "--vocabulary", model, "-o", other]);
  const dev = write("dev.txt", "hen runs\nred fox runs\n");
  expect(woodchuck(["interpolate", model, other, "--dev", dev, "-o", mixed]).status).toBe(0);
  const [ofMixed, ...ofParts] = [mixed, model, other].map(
    (each) => woodchuck(["eval", each, dev, "--json"]).json().perplexity,
  );
  expect(ofMixed).toBeLessThan(Math.min(...ofParts));
  expect(failure(["export", mixed, "--format", "arpa", "-o", path("mixed.arpa")])).toMatch(
    /^2 .*one n-gram model/,
  );
});

test("wrong calls and files get one line, and leave nothing behind", () => {
  const stupid = path("stupid.wck");
  woodchuck(["train", "ngram", corpus, "--smoothing", "stupid-backoff", "-o", stupid]);
  expect(failure(["eval", stupid, corpus])).toMatch(/^2 .*no perplexity.*--smoothing\n$/);
  expect(failure(["export", stupid, "--format", "arpa", "-q", "-o", path("no.gz")])).toMatch(
    /^2 .*stupid backoff.*\n$/,
  );
  expect(existsSync(path("no.gz"))).toBe(false);
  expect(failure(["generate", write("bad.arpa", "\\data\\\nngram one\n")])).toMatch(
    /^1 .*bad.arpa: line 2: .*\n$/,
  );
  const vectors = write("vectors.txt", "a 1 2\n");
  expect(failure(["predict", vectors, "--max-perplexity", "9"])).toMatch(
    /^2 .*--max-perplexity is for language/,
  );
});
