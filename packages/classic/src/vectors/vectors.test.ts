import { DataError, encodeModel, Random, WoodchuckError } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { decodeWordVectors } from "../loaders";
import { readVectorTest } from "../node/vector-tests";
import { evaluateAnalogies } from "./analogy-evaluation";
import { evaluateSimilarity } from "./similarity-evaluation";
import { exportWord2vec } from "./files/export";
import { importWord2vec } from "./files/import";

const fromText = (text) => importWord2vec(Buffer.from(text));
const royals = await fromText(
  "man 1 0 0\nwoman 1 1 0\nking 2 0 2\nqueen 1 1 1\nturnip -3 0 0\nnothing 0 0 0\n",
);

function randomVectors(size, dim) {
  const random = new Random(5);
  const row = (id) => `w${id} ${Array.from({ length: dim }, () => random.float() - 0.5).join(" ")}\n`;
  return fromText(Array.from({ length: size }, (_, id) => row(id)).join(""));
}

test("queries follow the angles between vectors", () => {
  expect(royals.similarity("man", "woman")).toBeCloseTo(Math.SQRT1_2, 6);
  expect(royals.neighbours("man").map(({ word }) => word)).toEqual([
    "woman",
    "king",
    "queen",
    "nothing",
    "turnip",
  ]);
  expect(royals.analogy("man", "king", "woman", 1)[0].word).toBe("queen");
  expect(royals.vector("prince")).toBeUndefined();
  expect(() => royals.neighbours("prince")).toThrow(DataError);
});

test("Spearman's correlation shares ranks among ties, and skips unknown words", () => {
  const pairs = [
    ["Woman", 9],
    ["queen", 5],
    ["nothing", 5],
    ["turnip", 1],
    ["prince", 3],
  ].map(([b, score]) => ({ a: "man", b, score }));
  // Ranks (4, 3, 2, 1) against (4, 2.5, 2.5, 1).
  expect(evaluateSimilarity(royals, pairs)).toEqual({
    spearman: expect.closeTo(4.5 / Math.sqrt(5 * 4.5), 9),
    coverage: 0.8,
    pairs: 5,
  });
});

test("analogy evaluation finds the answers that single queries give", async () => {
  const vectors = await randomVectors(1203, 7);
  const questions = Array.from({ length: 40 }, (_, index) => {
    const words = [index, 600 + index, 1200 - index].map((id) => `w${id}`);
    return [...words, vectors.analogy(...words, 2)[index % 4 === 0 ? 1 : 0].word];
  });
  expect(evaluateAnalogies(vectors, [...questions, ["w1", "w2", "w3", "absent"]])).toEqual({
    accuracy: 0.75,
    coverage: 40 / 41,
    questions: 41,
    sections: [],
  });
});

describe("word2vec files", () => {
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
});

describe("test sets", () => {
  const { write } = scratchFolder();
  const pairs = [
    { a: "cup", b: "mug", score: 8.5 },
    { a: "cup", b: "cat", score: 1 },
  ];

  test.each([
    "# pairs\ncup\tmug\t8.5\ncup\tcat\t1\n",
    "Word 1,Word 2,Human (mean)\r\ncup,mug,8.5\r\ncup,cat,1",
    "My own word pairs\n\ncup;mug;8,5\n;;\ncup;cat;1\n",
  ])("%j holds pairs", async (text) => {
    expect(await readVectorTest(write("pairs.txt", text))).toEqual({ type: "similarity", pairs });
  });

  test("analogies have four words, and a line with fewer is named", async () => {
    const text = ": family\na b c d\ne f g h\n";
    expect((await readVectorTest(write("four.txt", text))).analogies).toEqual([
      [..."abcd", "family"],
      [..."efgh", "family"],
    ]);
    await expect(readVectorTest(write("three.txt", `${text}i j k\n`))).rejects.toThrow("line 4");
  });
});
