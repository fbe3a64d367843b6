import { mkdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { failure, woodchuck } from "./woodchuck";

const { path, write } = scratchFolder();
const model = path("counts.wck");
const train = (kind, data, ...flags) => ["train", kind, data, "-o", model, "--json", ...flags];
const nearest = (word) => woodchuck(["similar", model, word, "--json"]).json().neighbours[0].word;

test("ppmi learns from standard input", () => {
  const input = "the cat purrs\r\nthe kitten purrs\r\n\r\na bus stops\r\n";
  expect(woodchuck(train("ppmi", "-"), { input }).json()).toMatchObject({ words: 7, dim: 7 });
  expect(nearest("cat")).toBe("kitten");
});

test("a document is a line, a row of a table, or a file in a folder", () => {
  mkdirSync(path("folder"));
  write("folder/a.txt", "ship\nocean\n");
  write("folder/b.txt", "wood\ntree\n");
  const table = write("documents.csv", 'id,text\n1,"ship\nocean"\n2,"wood\ntree"\n');
  for (const data of [write("lines.txt", "ship ocean\n\nwood tree\n"), table, path("folder")])
    expect(woodchuck(train("lsa", data, "--context", "document")).json()).toMatchObject({
      words: 4,
      dim: 2,
      data: { lines: 2 },
    });
});

test("relations come from CoNLL-U", () => {
  const sentence = (subject, verb) =>
    `1\t${subject}\t_\t_\t_\t_\t2\tnsubj\t_\t_\n2\t${verb}\t_\t_\t_\t_\t0\troot\t_\t_\n\n`;
  const treebank = write(
    "trees.conllu",
    sentence("buses", "stop") + sentence("cats", "purr") + sentence("kittens", "purr"),
  );
  expect(woodchuck(train("lsa", treebank, "--context", "dependency")).status).toBe(0);
  expect(nearest("cats")).toBe("kittens");
  expect(failure(train("ppmi", treebank))).toMatch(
    /^2 .*is CoNLL-U, which goes with --context dependency\n$/,
  );
  mkdirSync(path("treebank"));
  write("treebank/train.conllu", readFileSync(treebank));
  expect(failure(train("ppmi", path("treebank")))).toContain("train.conllu is CoNLL-U");
});

test("an address in a phrase list does not reach the model", () => {
  const list = write("private.txt", "mail ann@example.org\ncall 415-555-0134\n");
  const input = "please mail ann@example.org now\nplease call 415-555-0134 now\n";
  expect(woodchuck(train("ppmi", "-", "--phrase-list", list), { input }).status).toBe(0);
  expect(readFileSync(model, "latin1")).not.toMatch(/example\.org|555-0134/);
});

test("notes name a script that needs the segmenter, and listed phrases that got no vector", () => {
  const notes = (input, ...flags) => woodchuck(train("ppmi", "-", ...flags), { input }).stderr;
  const chinese = "我喜欢吃苹果。\n他喜欢吃香蕉。\n";
  expect(notes(chinese)).toContain("set --tokenizer to segmenter");
  expect(notes(chinese, "--tokenizer", "segmenter")).toBe("");
  const list = write("places.txt", "New York\nSan José\n");
  expect(notes("I like New York a lot\n", "--phrase-list", list)).toBe(
    '--phrase-list: too rare in the text to get a vector: "san_josé"\n',
  );
});
