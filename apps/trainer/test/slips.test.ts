import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const content = `text,label\n${[..."abcde"].map((name) => `good film ${name},pos\nbad film ${name},neg\n`).join("")}`;
const data = write("films.csv", content);
const [model, bpe] = [path("films.wck"), path("bpe.wck")];
const vectors = write("vectors.txt", "2 2\na 1 0\nb 0 1\n");

beforeAll(() => {
  woodchuck(["train", "auto", data, "-o", model]);
  woodchuck(["train", "bpe", data, "-o", bpe, "--no-redact"]);
});

test("--label-case reaches the reader and the trainer", () => {
  const cased = write("cased.csv", content.replaceAll("neg", "Pos"));
  const flags = ["--label-case", "keep", "--json"];
  expect(woodchuck(["train", "nb", cased, "-o", path("cased.wck"), ...flags]).json().labels).toEqual([
    "Pos",
    "pos",
  ]);
  expect(woodchuck(["compare", cased, "nb", ...flags]).json().standings[0].accuracy).toBe(1);
});

test.each([
  ["web", model, content],
  ["word2vec", vectors, "3 4\n5 6\n"],
  ["tokenizer-json", bpe, '{"version": "1.0"}'],
])("an export as %s replaces only a file of its own kind", (format, source, other) => {
  const to = (output) => ["export", source, "--format", format, "-o", output];
  expect(failure(to(write("victim.json", other)))).toMatch(/^1 .*a file that is not a.*\n$/);
  expect(readFileSync(path("victim.json"), "utf8")).toBe(other);
  expect([1, 2].map(() => woodchuck(to(path(format))).status)).toEqual([0, 0]);
});

test("no file is written under a name that it could not be opened by", () => {
  expect(failure(["export", model, "--format", "web", "-o", path("s.wck.gz")])).toContain("without .gz");
  expect(failure(["export", vectors, "--format", "word2vec", "-o", model])).toContain("own models");
  expect(failure(["inspect", write("z.wck.gz", gzipSync(readFileSync(model)))])).toContain("decompress");
});

test.each(["--tokenizer", "--feature-model"])("an unredacted %s is pointed out", (flag) => {
  const inner = flag === "--tokenizer" ? bpe : vectors;
  const { stderr } = woodchuck(["train", "nb", data, "-o", path("outer.wck"), flag, inner]);
  expect(stderr).toContain(`the ${flag} was not trained with --redact`);
});

test("word vectors hold no address by default", () => {
  const corpus = write("mail.txt", "write to ann@hidden.example now\n".repeat(20));
  woodchuck(["train", "skipgram", corpus, "-o", path("mail.wck"), "--dim", "4"]);
  expect(readFileSync(path("mail.wck"), "latin1")).not.toContain("hidden");
});

test("a piped table is known by its header", () => {
  expect(woodchuck(["predict", model], { input: "text,label\ngood,neg\n" }).stdout).toMatch(
    /^text,label,predicted_label,probability\ngood,neg,pos,/,
  );
});

test("a contender's setting can be a list", () => {
  const contenders = ["svm:class-weights=pos=3,neg=1", "nb:negators=a,b,negation"];
  expect(woodchuck(["compare", data, ...contenders, "--json"]).json().standings).toHaveLength(2);
  expect(failure(["compare", data, "nb:negators=a,ordr=1"])).toContain("unknown option '--ordr=1'");
});

test("nested figures and kinds of model read well", () => {
  const { stdout } = woodchuck(["inspect", model]);
  expect(stdout).toMatch(/attempts +tried: /);
  expect(stdout).not.toContain("[object");
  expect(failure(["similar", model, "film"])).toContain("is a model of kind auto");
});
