import { DataError, Random } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "#testing";
import { readVectorTest } from "../node/vector-tests";
import { evaluateAnalogies } from "./analogy-evaluation";
import { evaluateSimilarity } from "./similarity-evaluation";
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

test.each(["add", "multiply"])(
  "analogy evaluation by %s finds the answers that single queries give",
  async (method) => {
    const vectors = await randomVectors(1203, 7);
    const questions = Array.from({ length: 40 }, (_, index) => {
      const words = [index, 600 + index, 1200 - index].map((id) => `w${id}`);
      return [
        ...words,
        vectors.analogy(...words, 2, method)[index % 4 === 0 ? 1 : 0].word,
        index % 2 ? "odd" : "even",
      ];
    });
    expect(
      evaluateAnalogies(vectors, [...questions, ["w1", "w2", "w3", "absent", "odd"]], { method }),
    ).toEqual({
      accuracy: 0.75,
      coverage: 40 / 41,
      questions: 41,
      sections: [
        { name: "even", accuracy: 0.5, coverage: 1, questions: 20 },
        { name: "odd", accuracy: 1, coverage: 20 / 21, questions: 21 },
      ],
    });
  },
);

describe("test sets", () => {
  const { write } = scratchFolder();
  const pairs = [
    { a: "cup", b: "mug", score: 8.5 },
    { a: "cup", b: "cat", score: 1 },
  ];

  test.each([
    "# pairs\ncup\tmug\t8.5\ncup\tcat\t1\n",
    "Word 1,Word 2,Human (mean)\r\ncup,mug,8.5\r\ncup,cat,1",
    "word1\tword2\tPOS\tSimLex999\tconc(w1)\ncup\tmug\tN\t8.5\t5\ncup\tcat\tN\t1\t5\n",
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
