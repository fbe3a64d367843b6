import { describe, expect, test } from "vitest";
import { collect, dataPath, hasData, scratchFolder } from "#testing";
import { readTagged } from "./read-tagged";

const { write } = scratchFolder();

async function read(content: string | object, options = {}) {
  const notes: string[] = [];
  const path = write("data", typeof content === "string" ? content : JSON.stringify(content));
  const sentences = await collect(
    readTagged(path, { ...options, onProgress: ({ message }) => notes.push(message) }),
  );
  const text = sentences.map(({ words, tags }) => words.map((word, at) => `${word}/${tags[at]}`).join(" "));
  return { sentences, text: text.join(" | "), notes: notes.join("\n").replaceAll(path, "data") };
}

const row = (id: string, form: string, upos = "_", xpos = "_") =>
  `${id}\t${form}\t_\t${upos}\t${xpos}\t_\t_\t_\t_\t_\n`;

describe("CoNLL-U", () => {
  const rows = [
    row("1", "a", "X", "x"),
    row("2-3", "del"),
    row("2", "de", "Y", "y"),
    row("3", "el", "Z", "z"),
  ];
  const content = `# text = a del #\n${rows.join("")}${row("3.1", "gone")}${row("4", "#", "SYM", "s")}`;

  test("ranges and empty nodes are not words", async () => {
    const { text, sentences } = await read(content, { featureColumns: "xpos" });
    expect(text).toBe("a/X de/Y el/Z #/SYM");
    expect(sentences[0]).toMatchObject({
      text: "a del #",
      columns: [["x", "y", "z", "s"]],
      multiwordTokens: [{ form: "del", start: 1, end: 3 }],
    });
    expect((await read(content, { tagColumn: "XPOS" })).text).toBe("a/x de/y el/z #/s");
  });

  test("faults are named", async () => {
    await expect(read(`${content}5\tb\n`)).rejects.toThrow("line 8: CoNLL-U has 10 fields");
    await expect(read(row("1", "a"))).rejects.toThrow("has no tags in UPOS");
    await expect(read(content, { tagColumn: "ner" })).rejects.toThrow('has no column "ner"');
  });
});

describe("a word on each row", () => {
  test.each([
    ["spaces", '-DOCSTART- -X- O\n\n# a comment\n# # O\n" q B-X\n \t\n#go n O\n, p O\n'],
    ["tabs", '\ufeff# id = 1\r\n#\tO\r\n"\tB-X\t\r\n\r\n\r\n#go\tO\r\n,\tO'],
    ["a header", 'tag\tword\nO\t#\nB-X\t""""\n\t\nO\t#go\nO\t,\n'],
    ["an unknown header", 'Wort;Klasse\n#;O\n"""";B-X\n;\n#go;O\n,;O\n'],
    ["word numbers", '1\t#\tO\n2\t"\tB-X\n\n1\t#go\tO\n2\t,\tO\n'],
    ["sentence names", 'Sentence #,Word,Tag\nS 1,#,O\n,"""",B-X\nS 2,#go,O\n,",",O\n'],
    ["sentence numbers", 'sentence_id,words,labels\n0,#,O\n,,\n0,"""",B-X\n1,#go,O\n1,",",O\n'],
  ])("with %s", async (_, content) => {
    expect((await read(content)).text).toBe('#/O "/B-X | #go/O ,/O');
  });

  test("columns can be chosen, and others are not read", async () => {
    const { sentences } = await read("a b c\n", { wordColumn: "2", tagColumn: "1" });
    expect(sentences).toMatchObject([{ words: ["b"], tags: ["a"], columns: [] }]);
    await expect(read("a b c\n", { featureColumns: "3" })).rejects.toThrow("names the column of the tags");
  });

  test.each([",", "\t"])("a column of notes may be mostly empty, with %j between cells", async (mark) => {
    const sheet = "token,label,notes\n#,O,\nAna,B-X,check\n,,\n#go,O,\nran,O,\n".replaceAll(",", mark);
    expect((await read(sheet)).text).toBe("#/O Ana/B-X | #go/O ran/O");
  });

  test("empty tags are named as the fault", async () => {
    const rows = "Ana\tB-X\nran\t\noff\t\n";
    await expect(read(rows)).rejects.toThrow("write O for a word");
    await expect(read(`word\ttag\n${rows}`)).rejects.toThrow('line 3: "ran" has no tag');
  });

  test.each([
    "text,labels\nAna ran off,B-X O O\nBo ran too,B-X O O\n",
    `tokens,ner_tags\n"['Ana', 'ran', 'off']","['B-X', 'O', 'O']"\n`,
  ])("a sentence on each row is not taken for a word: %j", async (content) => {
    await expect(read(content)).rejects.toThrow("has a whole text on each row");
  });

  test("a first row with a mistyped tag is no header", async () => {
    expect((await read("Ana b-X\nBo B-X\nran O\n")).text).toBe("Ana/b-X Bo/B-X ran/O");
  });

  test("a ragged row is reported with its line", async () => {
    await expect(read("a N O\nb N O\n\nc O\nd N O\n")).rejects.toThrow('line 4: "c O" has 2 columns');
    await expect(read("Just some text here.\nAnd more.\nA third line\n")).rejects.toThrow(
      "holds no tagged words",
    );
    await expect(read("\n")).rejects.toThrow("has no tagged sentences");
  });

  test.skipIf(!hasData())("blank lines may hold white space", async () => {
    expect(await collect(readTagged(dataPath("wnut17/train.conll")))).toHaveLength(3394);
  });
});

test("word/TAG lines", async () => {
  expect((await read("a/DT 1\\/2/CD //SYM\n\n\tb/NN\n")).text).toBe("a/DT 1/2/CD //SYM | b/NN");
  await expect(read("a/X b/X c/X\nd/X e\n")).rejects.toThrow('line 2: expected word/TAG, not "e"');
});

describe("JSON", () => {
  const text = "😀 Ana Li ran";
  const value = { start: 2, end: 8, labels: ["PER"] };
  const tokens = [
    [0, 1],
    [2, 5],
    [6, 8],
    [9, 12],
  ].map(([start, end]) => ({ start, end }));
  const words = text.split(" ");

  test.each([
    ["doccano", { id: 1, text, label: [[2, 8, "PER"]] }],
    [
      "doccano with relations",
      { text, entities: [{ label: "PER", start_offset: 2, end_offset: 8 }], relations: [] },
    ],
    [
      "Label Studio",
      [{ data: { body: text }, annotations: [{ result: [{ value }] }, { was_cancelled: true, result: [] }] }],
    ],
    ["Label Studio's JSON-MIN", [{ text, label: [value] }]],
    ["Prodigy", { text, tokens, spans: [{ start: 2, end: 8, label: "PER" }], answer: "accept" }],
    ["spaCy", JSON.stringify({ text, ents: [{ start: 2, end: 8, label: "PER" }], tokens }, null, 2)],
    ["spaCy's pairs", [[text, { entities: [[2, 8, "PER"]] }]]],
    ["a wrapped list", { classes: ["PER"], annotations: [[text, { entities: [[2, 9, "PER"]] }]] }],
    ["UTF-16 offsets", { text, label: [[3, 9, "PER"]] }],
    ["lists", { tokens: words, ner_tags: ["O", "B-PER", "I-PER", "O"] }],
  ])("%s", async (_, content) => {
    expect((await read(content)).text).toBe("😀/O Ana/B-PER Li/I-PER ran/O");
  });

  test("numbered tags take names", async () => {
    expect((await read({ words: ["a", "b"], tags: [1, 0] }, { tagNames: "O,B-X" })).text).toBe("a/B-X b/O");
    await expect(read({ words: ["a", "b"], tags: [1] })).rejects.toThrow(
      'line 1: "tags" must have a value for each',
    );
  });

  test("spans that cut a token or overlap are reported", async () => {
    const label = [
      [0, 4, "A"],
      [7, 15, "B"],
      [11, 15, "C"],
      [16, 17, "D"],
    ];
    const { text, notes } = await read({ text: "London New York a_b", label });
    expect(text).toBe("London/B-A New/B-B York/I-B a/B-D _b/O");
    expect(notes).toContain('spans that cut a token were widened: 1 (data, line 1, "Lond" to "London")');
    expect(notes).toContain('overlap a longer one are left out: 1 (data, line 1, "York")');
    expect(notes).toContain('cut in two where a span ends at punctuation: 1 (data, line 1, "a_b")');
    await expect(read({ text: "a", label: [[0, 9, "A"]] })).rejects.toThrow("does not lie within the text");
  });

  test("a text is split into sentences, but not within a span", async () => {
    const { text } = await read({ text: "See Go! Team. Now", label: [[4, 12, "ORG"]] });
    expect(text).toBe("See/O Go/B-ORG !/I-ORG Team/I-ORG ./O | Now/O");
  });

  test("rejected records are left out, with a note", async () => {
    const { text, notes } = await read('{"text":"a","answer":"reject"}\n{"text":"b","answer":"accept"}\n');
    expect([text, notes]).toEqual(["b/O", "records that were not accepted are left out: 1 (data, line 1)"]);
  });
});
