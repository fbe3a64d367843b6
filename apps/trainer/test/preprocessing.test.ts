import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const lines = [
  "the cat purrs and sleeps",
  "the kitten purrs and sleeps",
  "a bus stops in town",
  "a tram stops in town",
];
const text = write("text.txt", `${lines.join("\n")}\n`.repeat(2000));

test("a BPE model is a model's tokenizer, and travels in its file", () => {
  const tokenizer = path("bpe.wck");
  woodchuck(["train", "bpe", text, "-o", tokenizer, "--vocab-size", "400"]);
  expect(woodchuck(["tokenize", "--tokenizer", tokenizer], { input: "the cats" }).stdout).toBe(
    "the Ġcat s\n",
  );
  expect(woodchuck(["count", text, "--tokenizer", tokenizer, "--json"]).json().tokens).toBe(40_000);

  const table = write(
    "pets.csv",
    `text,label\n${lines.map((line, row) => `${line},${row < 2 ? "pets" : "traffic"}`).join("\n")}`,
  );
  woodchuck(["train", "logreg", table, "-o", path("pets.wck"), "--tokenizer", tokenizer]);
  woodchuck([
    "train",
    "skipgram",
    text,
    "-o",
    path("words.wck"),
    "--tokenizer",
    tokenizer,
    "--dim",
    "10",
    "--epochs",
    "20",
  ]);
  expect(failure(["train", "skipgram", text, "-o", tokenizer, "--tokenizer", tokenizer])).toMatch(
    /^1 .*one of the inputs\n$/,
  );
  rmSync(tokenizer);

  expect(woodchuck(["predict", path("pets.wck")], { input: "my kittens\nmy trams" }).stdout).toBe(
    "pets\ntraffic\n",
  );
  expect(woodchuck(["inspect", path("pets.wck"), "--json"]).json().options.tokenizer).toBe("bpe");
  expect(woodchuck(["similar", path("words.wck"), "cat", "--top", "1"]).stdout).toMatch(/^Ġkitten /);
});

test.each(["byte", "character"])("a classifier keeps no private token of a %s tokenizer", (level) => {
  const table = write(
    "private.tsv",
    `text\tlabel\n${"card 4111222233334444 lost\ta\nmail kim@corp.example now\tb\n".repeat(30)}`,
  );
  const [tokenizer, model] = [path(`${level}.wck`), path("private.wck")];
  woodchuck(["train", "bpe", table, "-o", tokenizer, "--no-redact", "--level", level, "--vocab-size", "400"]);
  woodchuck(["train", "logreg", table, "-o", model, "--tokenizer", tokenizer]);
  expect(readFileSync(tokenizer, "latin1")).toContain("4111222233334444");
  expect(readFileSync(model, "latin1")).not.toMatch(/4111|22223|kim@/);
  expect(woodchuck(["predict", model], { input: "card 99999 lost" }).stdout).toBe("a\n");
  const counted = woodchuck(["count", "--tokenizer", tokenizer, "--no-punctuation", "--json"], {
    input: "card . lost",
  });
  expect(counted.json().tokens).toBe(2);
});

test("a tokenizer that is neither a name nor a file is a wrong call", () => {
  expect(failure(["tokenize", text, "--tokenizer", "word"])).toMatch(
    /^2 woodchuck: --tokenizer must be one of words, .*\n$/,
  );
});
