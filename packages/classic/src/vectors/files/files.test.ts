import { encodeModel, Random, WoodchuckError } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeWordVectors } from "../../loaders";
import { exportWord2vec } from "./export";
import { importWord2vec } from "./import";

const fromText = (text, options?) => importWord2vec(Buffer.from(text), options);
const wordsOf = (vectors) => Array.from({ length: vectors.size }, (_, id) => vectors.wordAt(id));

function randomVectors(size, dim) {
  const random = new Random(5);
  const row = (id) => `w${id} ${Array.from({ length: dim }, () => random.float() - 0.5).join(" ")}\n`;
  return fromText(Array.from({ length: size }, (_, id) => row(id)).join(""));
}

test.each(["binary", "text"])("%s export and import are exact, in chunks of any size", async (format) => {
  for (const dim of [1, 2, 50]) {
    const vectors = await randomVectors(30, dim);
    const file = exportWord2vec(vectors, format);
    for (const size of [1, 97, file.length]) {
      const chunks = Array.from({ length: Math.ceil(file.length / size) }, (_, index) =>
        file.subarray(index * size, (index + 1) * size),
      );
      const loaded = decodeWordVectors(encodeModel(await importWord2vec(chunks)));
      expect(loaded.matrix).toEqual(vectors.matrix);
      expect(loaded.wordAt(29)).toBe("w29");
    }
  }
});

test.each(["\n", ""])("floats may hold spaces and line ends, with %j after each row", async (rowEnd) => {
  const floats = Buffer.from([0x0a, 0x20, 0x0a, 0x3f, 0x20, 0x20, 0x0a, 0x0a]);
  const row = (word) => [Buffer.from(`${word} `), floats, Buffer.from(rowEnd)];
  const vectors = await importWord2vec(
    Buffer.concat([Buffer.from("2 2\n"), ...row("10\u00a0kg"), ...row("b")]),
  );
  for (const word of ["10\u00a0kg", "b"])
    expect([...vectors.vector(word)]).toEqual([floats.readFloatLE(0), floats.readFloatLE(4)]);
});

test("a word with a space is refused on export", async () => {
  const vectors = await fromText("tea 1 2\r\nice cream 3 4\r\n");
  expect(() => exportWord2vec(vectors)).toThrow('cannot hold "ice cream"');
});

test.each([
  ["3 2\na 1 2\nb 3 4\n", "promises 3 vectors"],
  ["a 1 2\nb 3\n", "line 2 has 1 numbers, not 2"],
  ["a 1 2\nb 3 nan\n", "not a finite number"],
  ["2 2\n\na 1 2\nb 0,5 1\n", 'line 4 has "0,5" in place of a number'],
  ["a 1 2\nb 0x10 1\n", "in place of a number"],
  ["a 1 2\nb 1e99 1\n", "not a finite number"],
  ["a 1 2\rb 3 4\r", "bare carriage return"],
  ["", "holds no vectors"],
  ["text,label\n", "not a model"],
  ["99999999999 300\n", "numbers in all"],
])("%j is refused", async (text, message) => {
  await expect(fromText(text)).rejects.toThrow(message);
});

test("a binary file cut anywhere before its last number is refused", async () => {
  const file = exportWord2vec(await randomVectors(4, 12));
  for (let length = 0; length < file.length - 1; length++) {
    await expect(importWord2vec(file.slice(0, length))).rejects.toThrow(WoodchuckError);
  }
});

test.each([
  ["GloVe", "</s> 0.5 -1\n__proto__ 2e-1 3\n"],
  ["fastText's trailing spaces", "2 2\n</s> 0.5 -1 \n__proto__ 2e-1 3 \n"],
  ["a BOM, CRLF and blank lines", "\ufeff2 2\r\n\r\n</s> 0.5 -1\r\n\r\n__proto__ 2e-1 3\r\n\r\n"],
  ["a BOM before a word, and no last line end", "\ufeff</s> 0.5 -1\n__proto__ 2e-1 3"],
  ["tabs and loose numbers", "</s>\t.5\t-1.\n  __proto__  +2E-1  3\n"],
])("%s", async (_, text) => {
  const vectors = await fromText(text);
  expect(wordsOf(vectors)).toEqual(["</s>", "__proto__"]);
  expect(vectors.matrix).toEqual(Float32Array.of(0.5, -1, 0.2, 3));
});

test("words may hold spaces, as in GloVe's largest file, or be numbers", async () => {
  const words = [",", ". . .", "at name@domain.com", "1999", "10\u00a0kg", "\u0085"];
  expect(wordsOf(await fromText(words.map((word) => `${word} 1 2\n`).join("")))).toEqual(words);
});

test("decimals are read as JavaScript reads them", async () => {
  const float = fc.float({ noNaN: true, min: -(2 ** 100), max: 2 ** 100 });
  const decimal = fc.tuple(
    fc.oneof(float, fc.double({ noNaN: true, min: 0.001, max: 9 })),
    fc.integer({ min: 1, max: 20 }),
  );
  const spellings = fc
    .sample(decimal, { seed: 1, numRuns: 2000 })
    .map(([value, digits]) => value.toPrecision(digits));
  const vectors = await fromText(spellings.map((spelling, id) => `w${id} ${spelling}\n`).join(""));
  expect(vectors.matrix).toEqual(Float32Array.from(spellings, Number));
});

test("a word cut in the middle of a character is kept, with a note", async () => {
  const cut = Buffer.from("café").subarray(0, -1);
  const notes = [];
  const vectors = await importWord2vec(
    Buffer.concat([Buffer.from("3 1\n"), cut, Buffer.from(" 1\nb 2\nb 3\n")]),
    {
      onProgress: ({ message }) => notes.push(message),
    },
  );
  expect(wordsOf(vectors)).toEqual(["caf\ufffd", "b"]);
  expect([...vectors.matrix]).toEqual([1, 2]);
  expect(notes).toEqual([
    expect.stringContaining("not valid UTF-8: 1"),
    expect.stringContaining("repeat a word: 1"),
  ]);
});

test("`vocabSize` reads the first words and no further", async () => {
  const vectors = await fromText("9999999999 2\na 1 2\nb 3 4\nbroken", { vocabSize: 2 });
  expect(wordsOf(vectors)).toEqual(["a", "b"]);
});

test.each([
  [Buffer.from(Int32Array.of(793712314, 12, 100).buffer), "fastText's own .bin"],
  [Buffer.from("\ufeffa 1 2\n", "utf16le"), "UTF-16"],
  [Buffer.from([0x80, 4, 0x95, 0]), "pickle"],
])("another format is named: %#", async (bytes, message) => {
  await expect(importWord2vec(bytes)).rejects.toThrow(message);
});

test("a matrix without words is refused, but numbers may be words", async () => {
  await expect(fromText("0.5\t0.1\t0.2\n-3.0e-01\t0.1\t0.3\n")).rejects.toThrow("start with its word");
  expect(wordsOf(await fromText("7 0.1 0.2\n0.5 0.1 0.3\n"))).toEqual(["7", "0.5"]);
});
