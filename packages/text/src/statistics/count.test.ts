import { DataError, OptionError } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { countCorpus } from "./count";
import { fitHeaps } from "./heaps";

test("preprocessing decides what a type is", async () => {
  const text = "Café, cafe\u0301 and __proto__ and constructor.";
  expect(await countCorpus(text)).toMatchObject({ tokens: 8, types: 7, hapaxes: 6 });
  const words = await countCorpus(text, { lowercase: true, punctuation: false });
  expect(words).toMatchObject({ tokens: 6, types: 4, hapaxes: 2 });
  expect(words.frequencies({ minCount: 2 })).toEqual([
    { word: "café", count: 2 },
    { word: "and", count: 2 },
  ]);
  expect(words.frequencies().map(({ word }) => word)).toEqual(["café", "and", "__proto__", "constructor"]);
  expect(words.frequencies({ top: 0 })).toEqual([]);
});

test("counts and growth agree with counting by hand", async () => {
  const word = fc.string({ unit: fc.constantFrom(..."abé𠮷"), minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(fc.array(fc.array(word)), async (passages) => {
      const all = passages.flat();
      const counted = await countCorpus(
        passages.map((words) => words.join(" ")),
        { tokenizer: "whitespace" },
      );
      const expected = [...new Set(all)].map((type) => ({
        word: type,
        count: all.filter((token) => token === type).length,
      }));
      expect(counted.frequencies()).toEqual(expected.sort((a, b) => b.count - a.count));
      expect(counted.growth.at(-1)?.tokens ?? 0).toBe(all.length);
      for (const { tokens, types } of counted.growth) expect(types).toBe(new Set(all.slice(0, tokens)).size);
    }),
  );
});

test("the fit recovers the law that a text was made by", async () => {
  const text = Array.from({ length: 200_000 }, (_, token) => `w${Math.floor(2 * (token + 1) ** 0.6)}`).join(
    " ",
  );
  const { heaps } = await countCorpus(text);
  expect(heaps?.beta).toBeCloseTo(0.6, 2);
  expect(heaps?.k).toBeCloseTo(2, 0);
  expect(heaps?.r2).toBeGreaterThan(0.9999);
});

test("the fit is least squares on logarithms", () => {
  const fit = fitHeaps([0, 2, 1].map((y, x) => ({ tokens: Math.exp(x), types: Math.exp(y) })));
  expect(fit).toEqual({
    k: expect.closeTo(Math.exp(0.5)),
    beta: expect.closeTo(0.5),
    r2: expect.closeTo(0.25),
  });
});

test("degenerate texts give no NaN, and bad input a typed error", async () => {
  expect(await countCorpus("")).toMatchObject({ tokens: 0, types: 0, heaps: undefined });
  expect((await countCorpus("a ".repeat(99))).heaps).toEqual({ k: 1, beta: 0, r2: 1 });
  await expect(countCorpus([1 as unknown as string])).rejects.toThrow(DataError);
  await expect(countCorpus("a", { lowercase: 1 as unknown as boolean })).rejects.toThrow(OptionError);
});
