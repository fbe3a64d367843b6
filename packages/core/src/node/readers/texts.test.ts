import { mkdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { collect, scratchFolder } from "#testing";
import { LimitError } from "../../errors";
import { MAX_LINE_LENGTH } from "./text-chunks";
import { readCorpus, readTexts } from "./texts";

const { path, write } = scratchFolder();
const textsOf = async (...args) => (await collect(readTexts(...args))).flat();

test("each line gives a text, whatever falls on a chunk's edge", async () => {
  for (const padding of ["", "x", "xx"]) {
    const lines = [padding, ...Array(120_000).fill("é"), "", "last"];
    expect((await textsOf(write("lines.txt", lines.join("\r\n")))).join("|")).toBe(lines.join("|"));
  }
});

test("a table gives its text column", async () => {
  expect(await textsOf(write("one.csv", 'Text\n"a, b"\nc d\n'))).toEqual(["a, b", "c d"]);
  expect(await textsOf(write("two.txt", "id|said\n1|a\n2|b\n"), { textColumn: "said" })).toEqual(["a", "b"]);
});

test("each row gives a text, and a header none", async () => {
  expect(await textsOf(write("ids.csv", "id,Issue\n1,card lost\n2,send money\n"))).toEqual([
    "card lost",
    "send money",
  ]);
  expect(await textsOf(write("empty.csv", 'text\na\n""\n\nb\n'))).toEqual(["a", "", "b"]);
  expect(await textsOf(write("known.csv", "Frage\nweg\n"), { preferredColumns: { text: "frage" } })).toEqual([
    "weg",
  ]);
  await expect(textsOf(write("unknown.csv", "Frage\nweg\n"))).rejects.toThrow("set `header`");
});

test("a folder gives its files in name order", async () => {
  mkdirSync(path("corpus/b"), { recursive: true });
  write("corpus/b/inner.txt", "two");
  write("corpus/a.txt", "one");
  write("corpus/c.jsonl", '{"text": "three"}');
  expect((await collect(readCorpus(path("corpus")))).join("")).toBe("one\ntwo\nthree");
});

test("a corpus on one long line is cut between words", async () => {
  const passages = await collect(readCorpus(write("long.txt", "word ".repeat(700_000))));
  expect(passages.length).toBeGreaterThan(1);
  expect(new Set(passages.flatMap((passage) => passage.trim().split(" ")))).toEqual(new Set(["word"]));
});

test("an endless word is refused", async () => {
  await expect(collect(readCorpus(write("endless.txt", "x".repeat(MAX_LINE_LENGTH + 1))))).rejects.toThrow(
    LimitError,
  );
});

test("JSON Lines and gzip are told by their content", async () => {
  const records = '\ufeff\n{"id":1,"text":"a"}\n{"id":2,"text":"b"}\n';
  expect(await textsOf(write("crawl.jsonl.1", gzipSync(records)))).toEqual(["a", "b"]);
  expect(await collect(readCorpus(write("crawl", records)))).toEqual(["a\nb"]);
  expect(await textsOf(write("prose", '{"a": 1} is JSON'))).toEqual(['{"a": 1} is JSON']);
});

test.each([
  ["records.txt", '{"text":"a"}', ['{"text":"a"}'], /set `textColumn`/],
  ["rows", "text,id\na,1", ["text,id", "a,1"], /set `textColumn`/],
  ["gap.jsonl", '{"text":"a"}\n{"id":2}\n{}', ["a", "", ""], /line 2: "text" is missing, here and in 1 more/],
])("%s is read with a note", async (name, content, texts, note) => {
  const messages: unknown[] = [];
  expect(
    await textsOf(write(name, content), { onProgress: (event) => messages.push(event.message) }),
  ).toEqual(texts);
  expect(messages.at(-1)).toMatch(note);
});

test("a treebank as a corpus gives its sentences, without the annotation", async () => {
  const row = (id, form) => `${id}\t${form}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n`;
  const trees = `# text = Hi!\n${row(1, "Hi")}${row(2, "!")}\n${row(1, "Cats")}${row(2, "purr")}`;
  expect(await collect(readCorpus(write("trees.conllu", trees)))).toEqual(["Hi!", "Cats purr"]);
});
