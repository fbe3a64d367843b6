import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const model = path("model.wck");
const rows = (words: string, tag: string) =>
  words
    .split(" ")
    .map((word) => `${word} ${tag}\n\n`)
    .join("");
const data = write(
  "words.conll",
  (rows("lima oslo rome", "CITY") + rows("pear plum kiwi", "FRUIT")).repeat(3),
);
const training = (kind: string, ...flags: string[]) => ["train", kind, data, "-o", model, ...flags];
// With one template, nothing else can explain the tags of new words.
const only = (templates: string) => ["--no-default-templates", "--templates", templates];
const predict = (input: string) => woodchuck(["predict", model], { input }).stdout;

test("--gazetteer can be repeated, and its entries go into the model", () => {
  const cities = write("cities.txt", "\ufeffLima\r\nOslo\r\nRome\r\nBern\r\n");
  const fruit = write("fruit.csv", "pear,fruit\nplum,fruit\nkiwi,fruit\nlime,fruit\n");
  woodchuck(training("crf", ...only("gazetteer"), "--gazetteer", cities, "--gazetteer", fruit));
  for (const file of [cities, fruit]) rmSync(file);
  expect(predict("bern\nlime\n")).toBe("bern/CITY\nlime/FRUIT\n");
});

test("--vectors carries tags over to words that training lacks", () => {
  const near = (words: string, vector: string) =>
    words
      .split(" ")
      .map((word) => `${word} ${vector}\n`)
      .join("");
  const vectors = write(
    "glove.txt",
    near("lima oslo rome bern", "1.0 0.0 0.1") + near("pear plum kiwi lime", "0.0 1.0 0.1"),
  );
  woodchuck(training("perceptron-tagger", ...only("clusters1"), "--vectors", vectors));
  rmSync(vectors);
  expect(predict("bern\nlime\n")).toBe("bern/CITY\nlime/FRUIT\n");
});

test("--templates can be repeated", () => {
  woodchuck(training("crf", ...only("prefix1"), "--templates", "suffix2"));
  expect(predict("oxxx\npxxx\nxxma\nxxwi\n")).toBe("oxxx/CITY\npxxx/FRUIT\nxxma/CITY\nxxwi/FRUIT\n");
});

test.each([
  [["--templates", "colour"], /"colour" names no attribute/],
  [["--templates", "cluster1"], /needs --vectors/],
  [["--vectors", write("notes.txt", "no vectors here\n")], /not a model, nor a word2vec/],
  [["--gazetteer", path("list.txt"), "-o", write("list.txt", "Lima\n")], /one of the inputs/],
])("faulty feature options are named: case %#", (flags, message) => {
  expect(failure(training("crf", "-q", ...flags))).toMatch(message);
});
