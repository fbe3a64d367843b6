import { rmSync } from "node:fs";
import { scratchFolder } from "#testing";
import { expect, test } from "vitest";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const rows = "fly to paris,travel\nvisit rome,travel\nbuy milk,shop\nget some bread,shop\n";
const data = write("data.csv", `text,label\n${rows.repeat(5)}`);
const train = (...flags) => ["train", "logreg", data, "-o", path("model.wck"), "--order", "0", ...flags];
const predict = (input) =>
  woodchuck(["predict", path("model.wck"), "--json"], { input })
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line).label);

test("lexicons are stored in the model, and reach words that training lacks", () => {
  const cities = write("city.txt", "Paris\r\nRome\r\nNew York\r\n");
  const foods = write("foods.csv", "term;category\nmilk;food\nbread;food\nice cream;food\n");
  expect(woodchuck(train("--lexicon", cities, "--lexicon", foods)).status).toBe(0);
  rmSync(cities);
  expect(predict("new york\nice cream\n")).toEqual(["travel", "shop"]);
});

test("word vectors are stored in the model too", () => {
  const vectors = write("vectors.txt", "paris 1 0\nrome 1 0\noslo 1 0\nmilk 0 1\nbread 0 1\njam 0 1\n");
  expect(woodchuck(train("--feature-model", vectors)).status).toBe(0);
  rmSync(vectors);
  expect(predict("Oslo\njam\n")).toEqual(["travel", "shop"]);
});

test("a missing lexicon is named", () => {
  expect(failure(train("--lexicon", path("absent.txt")))).toMatch(/^1 .*absent\.txt.*\n$/);
});
