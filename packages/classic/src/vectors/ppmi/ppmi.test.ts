import { encodeModel } from "@woodchuck/core";
import { expect, it } from "vitest";
import { decodeWordVectors } from "../../loaders";
import { trainPpmi } from "./train";

/** Documents whose term-document matrix has these rows. */
const documentsOf = (rows: Record<string, number[]>) =>
  Object.values(rows)[0].map((_, column) =>
    Object.entries(rows)
      .map(([word, counts]) => `${word} `.repeat(counts[column]))
      .join(""),
  );

// Jurafsky and Martin's counts, with the contexts computer, data, result, pie and sugar.
const TEXTBOOK = documentsOf({
  cherry: [2, 8, 9, 442, 25],
  strawberry: [0, 0, 1, 60, 19],
  digital: [1670, 1683, 85, 5, 4],
  information: [3325, 3982, 378, 5, 13],
});
const near = (values: number[], digits = 2) => values.map((value) => expect.closeTo(value, digits) as number);

it("gives the textbook's table", async () => {
  const model = await trainPpmi(TEXTBOOK, { context: "document", contextSmoothing: 1 });
  const rowOf = (word: string) => [...(model.vector(word) ?? [])];
  expect(rowOf("cherry")).toEqual(near([0, 0, 0, 4.38, 3.3]));
  expect(rowOf("strawberry")).toEqual(near([0, 0, 0, 4.1, 5.51]));
  expect(rowOf("digital")).toEqual(near([0.18, 0.01, 0, 0, 0]));
  expect(rowOf("information")).toEqual(near([0.02, 0.09, 0.28, 0, 0]));
});

it("smooths the contexts, and shifts", async () => {
  // The contexts occur 16 and 81 times, or 8 and 27 once smoothed, so Pα is 8/35 and 27/35.
  const documents = documentsOf({ a: [8, 8], b: [8, 73] });
  const rowOf = async (shift: number, word: string) => [
    ...((await trainPpmi(documents, { context: "document", shift })).vector(word) ?? []),
  ];
  expect(await rowOf(1, "a")).toEqual(near([Math.log2(35 / 16), 0], 5));
  expect(await rowOf(2, "a")).toEqual(near([Math.log2(35 / 16) - 1, 0], 5));
  expect(await rowOf(1, "b")).toEqual(near([0, Math.log2((73 / 81) * (35 / 27))], 5));
  expect(await rowOf(2, "b")).toEqual([0, 0]);
  await expect(rowOf(3, "a")).rejects.toThrow("lower `shift`");
});

it("keeps the contexts with the most evidence, and no more than it may", async () => {
  const model = await trainPpmi(TEXTBOOK, { context: "document", contextSmoothing: 1, maxContexts: 1 });
  expect(model.contexts("strawberry")).toEqual([
    { context: "document 4", weight: expect.closeTo(4.1, 2) as number },
  ]);
  const tied = await trainPpmi(["a b", "a c", "a d", "e f"], { maxContexts: 2 });
  expect(tied.contexts("a").map(({ context }) => context)).toEqual(["b", "c"]);
});

it("finds like words in a few lines, also once it is saved", async () => {
  const model = await trainPpmi("the cat purrs\nthe kitten purrs\na bus stops\na tram stops");
  const loaded = decodeWordVectors(encodeModel(model));
  expect(loaded.neighbours("Cat", 1)).toEqual([
    { word: "kitten", similarity: expect.closeTo(1, 5) as number },
  ]);
  expect(loaded.similarity("cat", "bus")).toBe(0);
});
