import fc from "fast-check";
import { expect, test } from "vitest";
import { isNumber } from "./classes";
import { normalize } from "./normalize";

test.each([
  ["Cafe\u0301", {}, "Café"],
  ["ﬁＡ½", { normalize: "nfkc" }, "fiA1⁄2"],
  ["ℌ", { normalize: "nfkc", lowercase: true }, "h"],
  ["é", { normalize: "nfd" }, "e\u0301"],
  ["“isn’t”", { straightenQuotes: true }, `"isn't"`],
  // As Python's str.casefold gives them.
  ["Straße ẞ ΟΔΟΣ ς ﬃ µ İ ı ꭰ ᾼ", { foldCase: true }, "strasse ss οδοσ σ ffi μ i\u0307 ı Ꭰ αι"],
  ["Łódź Ærø Việt ά שָׁלוֹם كَتَبَ", { stripAccents: true }, "Lodz Æro Viet α שלום كتب"],
  ["हिंदी ที่ が 한 ≠", { stripAccents: true }, "हिंदी ที่ が 한 ≠"],
])("%s with %j", (text, options, expected) => {
  expect(normalize(text, options)).toBe(expected);
});

test("folding makes every character equal to its other cases, and is stable", () => {
  const fold = (text) => normalize(text, { foldCase: true });
  for (let code = 0; code < 0x1f000; code++) {
    const character = String.fromCodePoint(code);
    if (!/\p{Cased}/u.test(character) || character === "ı") continue;
    const folded = fold(character);
    expect([character.toUpperCase(), character.toLowerCase(), folded].map(fold)).toEqual([
      folded,
      folded,
      folded,
    ]);
  }
});

test("the forms are the runtime's", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "binary" }),
      fc.constantFrom("nfc", "nfd", "nfkc", "nfkd"),
      (text, form) => {
        expect(normalize(text, { normalize: form })).toBe(text.normalize(form.toUpperCase()));
      },
    ),
  );
});

test.each(["\u0f73", "\u0301\u0323", "\uff9e\u0301"])(
  "a megabyte of the marks %j is not sorted as one run",
  (unit) => {
    expect(normalize(unit.repeat(3e5), { normalize: "nfkc", foldCase: true })).toHaveLength(6e5);
  },
);

test("numbers", () => {
  expect(["7", "-3.5", ".5", "1,024.50", "10:30", "٣٫١٤"].filter((token) => !isNumber(token))).toEqual([]);
  expect(["", "-", ".", "x2", "2nd", "1..2", "3."].filter(isNumber)).toEqual([]);
});
