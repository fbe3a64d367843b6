import { OptionError } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { editDistance, WordIndex } from ".";

test("matches come by distance, and then in the dictionary's order", () => {
  const index = new WordIndex(["the", "ten", "tea", "the", "__proto__", "teh"]);
  expect(index.nearest("teh", { top: 3 })).toEqual([
    { word: "teh", id: 5, distance: 0 },
    { word: "the", id: 0, distance: 1 },
    { word: "ten", id: 1, distance: 1 },
  ]);
  expect(index.within("hte", { maxDistance: 1, transpositions: "none" })).toEqual([]);
  expect(index.nearest("__proto_🚲")).toEqual([{ word: "__proto__", id: 4, distance: 1 }]);
  expect(new WordIndex([]).nearest("a")).toEqual([]);
});

test.each([
  ["short words", "", 8],
  ["words near the automaton's longest", "abcabcabcabc", 6],
  ["long words", "abcd".repeat(5), 3],
])("the index finds what comparing every word finds: %s", (_, padding, maxLength) => {
  const part = fc.string({ unit: fc.constantFrom(..."abc🚲"), maxLength, size: "max" });
  const word = padding
    ? fc.array(part, { minLength: 3, maxLength: 3 }).map((parts) => parts.join(padding))
    : part;
  const property = fc.property(
    fc.array(word, { maxLength: 80, size: "max" }),
    word,
    fc.oneof(fc.nat(3), fc.nat(8)),
    fc.constantFrom("none", "restricted"),
    (words, query, maxDistance, transpositions) => {
      const expected = words
        .map((word, id) => ({ word, id, distance: editDistance(query, word, { transpositions }) }))
        .filter(({ word, id, distance }) => distance <= maxDistance && words.indexOf(word) === id)
        .sort((a, b) => a.distance - b.distance);
      const index = new WordIndex(words);
      expect(index.within(query, { maxDistance, transpositions })).toEqual(expected);
      expect(index.nearest(query, { maxDistance, transpositions, top: 3 })).toEqual(expected.slice(0, 3));
    },
  );
  fc.assert(property, { seed: 3, numRuns: padding ? 200 : 1000 });
});

test("a wrong call is named", () => {
  expect(() => new WordIndex("words")).toThrow(OptionError);
  expect(() => new WordIndex([1 as never])).toThrow("a word must be a string");
  expect(() => new WordIndex(["a"]).nearest("a", { maxDistance: 9 })).toThrow("from 0 to 8");
});
