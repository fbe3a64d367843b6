import { expect, test } from "vitest";
import { collect, dataPath, hasData, scratchFolder } from "#testing";
import { readConllu } from "./conllu";

const { write } = scratchFolder();
const row = (id, form = `w${id}`) => `${id}\t${form}\t_\tX\t_\t_\t_\t_\t_\t_`;
const read = (lines, end = "\n") => collect(readConllu(write("a.conllu", lines.join(end))));

test("ranges and empty nodes are not words", async () => {
  const [sentence] = await read(["1", "2-3", "2", "3", "3.1", "4"].map((id) => row(id)));
  expect(sentence.words.map(({ form }) => form)).toEqual(["w1", "w2", "w3", "w4"]);
  expect(sentence.words[0]).toEqual({ form: "w1", upos: "X" });
  expect(sentence.multiwordTokens).toEqual([{ form: "w2-3", start: 1, end: 3 }]);
});

test("comments come by key, through a BOM, CRLF and blank lines with spaces", async () => {
  const lines = [
    "\ufeff# newpar id = p1",
    "# text = a = b",
    row(1, "#"),
    " \t",
    "",
    "# newpar",
    row(1, "10 000"),
  ];
  const sentences = await read(lines, "\r\n");
  expect(
    sentences.map(({ comments, words, line }) => [Object.fromEntries(comments), words[0].form, line]),
  ).toEqual([
    [{ newpar: "p1", text: "a = b" }, "#", 1],
    [{ newpar: "" }, "10 000", 6],
  ]);
});

test.each([
  [[row(1), "2 b b X"], "a.conllu, line 2: CoNLL-U has 10 fields"],
  [[row(1), row(1)], 'line 2: expected word 2, not "1"; put a blank line'],
  [["# text = a"], "has no CoNLL-U sentences"],
])("%j is refused", (lines, message) => expect(read(lines)).rejects.toThrow(message));

test.skipIf(!hasData())("a treebank gives all its sentences", async () => {
  expect(await collect(readConllu(dataPath("ud-ewt/test.conllu.gz")))).toHaveLength(2077);
});
