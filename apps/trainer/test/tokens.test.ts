import { readFileSync } from "node:fs";
import { dataPath, hasData, scratchFolder } from "#testing";
import { expect, test } from "vitest";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();

test("tokenize prints a line for each line", () => {
  const input = "\ufeffZoe\u0308 isn't here.\r\n\r\nGo\u001b!";
  expect(woodchuck(["tokenize", "--tokenizer", "treebank"], { input }).stdout).toBe(
    "Zoe\u0308 is n't here .\n\nGo\\x1b !\n",
  );
});

test("normalised tokens keep their offsets", () => {
  const args = ["tokenize", "--pattern", "\\w+", "--fold-case", "--strip-accents", "--json"];
  expect(woodchuck(args, { input: "Maße, Łódź" }).json().tokens).toEqual([
    { text: "masse", start: 0, end: 4 },
    { text: "lodz", start: 6, end: 10 },
  ]);
});

test("stem takes prose, and other languages", () => {
  expect(woodchuck(["stem"], { input: "Ponies, running." }).stdout).toBe("poni , run .\n");
  expect(woodchuck(["stem", "--stemmer", "german"], { input: "Häuser" }).stdout).toBe("haus\n");
});

test.runIf(hasData())("stem turns Porter's word list into his list of stems", () => {
  expect(woodchuck(["stem", dataPath("porter/words.txt")]).stdout).toBe(
    readFileSync(dataPath("porter/stems.txt"), "utf8"),
  );
});

test("wrong calls get one line", () => {
  expect(failure(["tokenize", "--pattern", "("], { input: "a" })).toBe(
    '2 woodchuck: --pattern "(" is not a regular expression: Unterminated group\n',
  );
  expect(failure(["tokenize", "--pattern", "a", "--tokenizer", "chars"], { input: "a" })).toBe(
    "2 woodchuck: give --pattern or --tokenizer, not both\n",
  );
});

test("a saved classifier stems, and knows rare words as a class", () => {
  const rows = ["kiwi", "mango", "papaya"].flatMap((fruit) => [
    "chantées,song",
    `${fruit},fruit`,
    "route,road",
  ]);
  const data = write("rows.csv", `text,label\n${rows.join("\n")}\n`);
  const flags = ["--stemmer", "french", "--rare-class", "--pattern", "\\w+"];
  expect(woodchuck(["train", "logreg", data, "-o", path("c.wck"), ...flags]).status).toBe(0);
  expect(woodchuck(["predict", path("c.wck")], { input: "Chanter!\nlychee\nroutes" }).stdout).toBe(
    "song\nfruit\nroad\n",
  );
  expect(readFileSync(path("c.wck"), "utf8")).not.toContain("mango");
});

test("queries and test sets get the preprocessing of saved vectors", () => {
  const corpus = write("corpus.txt", `${"agreed universities connect cats\n".repeat(20)}cats yawn\n`);
  const flags = ["--stemmer", "porter", "--rare-class", "--dim", "8"];
  expect(woodchuck(["train", "skipgram", corpus, "-o", path("v.wck"), ...flags]).status).toBe(0);
  const others = (word) =>
    woodchuck(["similar", path("v.wck"), word, "--json"])
      .json()
      .neighbours.map((neighbour) => neighbour.word)
      .sort();
  expect(others("University")).toEqual(["_rare_", "agre", "cat", "connect"]);
  expect(others("agre")).toEqual(["_rare_", "cat", "connect", "univers"]);
  expect(others("zebra")).toEqual(["agre", "cat", "connect", "univers"]);
  const pairs = write("pairs.tsv", "agreed\tcats\t1\nuniversity\tcat\t2\nconnected\tcat\t3\nzebra\tcat\t4\n");
  expect(woodchuck(["eval", path("v.wck"), pairs, "--json"]).json().coverage).toBe(0.75);
});
