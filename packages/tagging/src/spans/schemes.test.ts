import fc from "fast-check";
import { expect, test } from "vitest";
import { TagSet } from "../corpus/tag-set";
import { detectScheme } from "./detect";
import { convertTags, mayFollow, parseTag, SCHEMES, spansOf, tagsOf } from "./schemes";

const split = (tags: string) => tags.split(" ");
const WRITTEN = {
  iob1: "O I-X I-X I-X B-X I-Y-Z O",
  iob2: "O B-X I-X I-X B-X B-Y-Z O",
  ioe2: "O I-X I-X E-X E-X E-Y-Z O",
  bioes: "O B-X I-X E-X S-X S-Y-Z O",
  bilou: "O B-X I-X L-X U-X U-Y-Z O",
  bmes: "O B-X M-X E-X S-X S-Y-Z O",
};

test.each(Object.entries(WRITTEN))("%s is recognised, and converts to every scheme", (scheme, tags) => {
  expect(detectScheme([split(tags)])).toBe(scheme);
  for (const [other, expected] of Object.entries(WRITTEN))
    expect(convertTags(split(tags), other)).toEqual(split(expected));
  expect(convertTags(split(tags), "io")).toEqual(split("O I-X I-X I-X I-X I-Y-Z O"));
});

test.each(["I B O", "B I O N", "-LRB- O", "E-mail O", "B-X NOUN", "O", "S M L"])(
  "%s marks no spans",
  (tags) => {
    expect(detectScheme([split(tags)])).toBeUndefined();
  },
);

test("spans need no type", () => {
  expect(detectScheme([split("B I O B")])).toBe("iob2");
  expect(convertTags(split("B I O B"), "bioes")).toEqual(split("B E O S"));
});

test("a tag that marks no span cannot be converted", () => {
  expect(() => convertTags(["NOUN"], "iob2")).toThrow('"NOUN" is neither O nor');
});

test("a sequence is legal exactly when it is how its spans are written", () => {
  const letters = { io: "I", iob1: "IB", iob2: "IB", ioe2: "IE", bioes: "BIES", bilou: "BILU", bmes: "BMES" };
  for (const scheme of SCHEMES) {
    const tag = fc.constantFrom(
      "O",
      ...[...letters[scheme]].flatMap((letter) => [`${letter}-X`, `${letter}-Y`]),
    );
    const holds = (tags: string[]) => {
      const parsed = [undefined, ...tags.map(parseTag), undefined];
      const legal = parsed.slice(1).every((next, at) => mayFollow(scheme, parsed[at], next));
      expect(legal).toBe(tagsOf(spansOf(tags), tags.length, scheme).join() === tags.join());
    };
    fc.assert(fc.property(fc.array(tag, { maxLength: 4 }), holds), { numRuns: 300 });
  }
});

test("a model of IO data never lets two spans of a type touch", () => {
  const { mayFollow } = new TagSet(["O", "S-X", "S-Y"], { data: "io", learned: "bioes" });
  expect([...mayFollow.subarray(4, 8)]).toEqual([1, 0, 1, 1]);
});
