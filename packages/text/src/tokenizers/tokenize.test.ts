import fc from "fast-check";
import { OptionError } from "@woodchuck/core";
import { expect, test } from "vitest";
import { scanners, tokenize } from "./tokenize";

const words = (text) => tokenize(text).map((token) => token.text);
const anyText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.string({ unit: fc.constantFrom(..."a1 .,'’é\u0301\u200d\u00a0\n田🚲🇵", "\ud800") }),
);

test.each([
  ["Zoë's café isn't in Kraków.", "Zoë's|café|isn't|in|Kraków|."],
  ["Zoe\u0308’s cafe\u0301", "Zoe\u0308’s|cafe\u0301"],
  ["'quoted' dogs' well-known", "'|quoted|'|dogs|'|well|-|known"],
  ["$1,024.50, or 3.", "$|1,024.50|,|or|3|."],
  ["snake_case x2 end.Start", "snake_case|x2|end|.|Start"],
  ["Привет, мир! नमस्ते दुनिया", "Привет|,|мир|!|नमस्ते|दुनिया"],
  ["𠮷田はgo", "𠮷|田|は|go"],
  ["ที่นี่", "ที่|นี่"],
  ["می\u200cروم", "می\u200cروم"],
  ["ok👍🏽👩‍👩‍👧🇵🇱🇫🇷", "ok|👍🏽|👩‍👩‍👧|🇵🇱|🇫🇷"],
  ["a\u200bb\u00a0c\u0007", "a|b|c"],
])("words of %s", (text, expected) => {
  expect(words(text).join("|")).toBe(expected);
});

test("word tokens are in order, and leave out nothing visible", () => {
  const invisible = /^[\p{White_Space}\p{Cc}\u200b\ufeff\p{Bidi_Control}]*$/u;
  fc.assert(
    fc.property(anyText, (text) => {
      let position = 0;
      for (const token of tokenize(text)) {
        expect(token.start).toBeGreaterThanOrEqual(position);
        expect(text.slice(position, token.start)).toMatch(invisible);
        expect(token.text).toMatch(/^\P{White_Space}+$/u);
        position = token.end;
      }
      expect(text.slice(position)).toMatch(invisible);
    }),
    { numRuns: 1000 },
  );
});

test("word tokens of mostly ASCII text are those of a regular expression, at any length", () => {
  const token = /[\wé](?:[\wé]|\u0301|'(?=[a-zé])|(?<=\d)[.,](?=\d))*|[^ ]\u0301*/gu;
  const unit = fc.constantFrom(
    ..."aaa11   !!.'é",
    "!\u0301",
    "word ".repeat(7),
    "a".repeat(31),
    "a! ".repeat(1365),
  );
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => {
      expect(words(text).join("|")).toBe((text.match(token) ?? []).join("|"));
    }),
    { numRuns: 500 },
  );
});

test("whitespace tokens and offsets are those of a regular expression", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const expected = [...text.matchAll(/\P{White_Space}+/gu)].map(({ 0: match, index }) => ({
        text: match,
        start: index,
        end: index + match.length,
      }));
      expect(tokenize(text, "whitespace")).toEqual(expected);
    }),
    { numRuns: 1000 },
  );
});

const texts = (text, tokenizer) => tokenize(text, tokenizer).map((token) => token.text);
const segments = (text, granularity) =>
  [...new Intl.Segmenter("en", { granularity }).segment(text)].map(({ segment }) => segment);

test("characters are those that a reader sees", () => {
  const text = `Zoe\u0308 𠮷👍🏽👩‍👩‍👧🇵🇱🇫🇷\tที่${"한글".normalize("NFD")}`;
  expect(texts(text, "chars")).toEqual(segments(text, "grapheme"));
  fc.assert(fc.property(anyText, (any) => texts(any, "chars").join("") === any));
});

test("pattern tokens and offsets are those of matchAll", () => {
  fc.assert(
    fc.property(anyText, fc.constantFrom(/\p{L}+|[0-9]/gu, /a*/gu, /[^ ]{1,2}/gu), (text, pattern) => {
      const expected = [...text.matchAll(pattern)]
        .filter(([match]) => match !== "")
        .map(({ 0: match, index }) => ({ text: match, start: index, end: index + match.length }));
      expect(tokenize(text, pattern)).toEqual(expected);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  [/\w+/, "Zoe\u0308|ół|x2"],
  [/[^\W\d]+/, "Zoe\u0308|ół|x"],
  [/\b\w/, "Z|ó|x"],
  [/z|\\w|[\b]/i, "Z"],
])("%s knows every script", (pattern, expected) => {
  expect(texts("Zoe\u0308, ół x2", pattern).join("|")).toBe(expected);
});

test("the segmenter finds words without spaces, and leaves the rest to `words`", () => {
  expect(texts("我喜欢北京。It's 3.5, 猫が好き สวัสดีครับ", "segmenter").join("|")).toBe(
    "我|喜欢|北京|。|It's|3.5|,|猫|が|好き|สวัสดี|ครับ",
  );
});

test.each(["今天我们去图书馆学习𠮷", "わたしは毎日東京の大学へ行きます", "วันนี้อากาศดีมากเราไปตลาด"])(
  "a long run of %s is cut as Intl.Segmenter cuts it whole",
  (unit) => {
    expect(texts(unit.repeat(200), "segmenter")).toEqual(segments(unit.repeat(200), "word"));
  },
);

test.each(Object.keys(scanners))("%s gets through a megabyte without spaces", (name) => {
  for (const unit of ["a", "'", ".", "田", "ก", "\u0301", "🇵", "a'"]) {
    const text = unit.repeat(1e6 / Buffer.byteLength(unit));
    expect(tokenize(text, name).at(-1).end).toBe(text.length);
  }
});

test("a wrong tokenizer or pattern is named", () => {
  expect(() => tokenize("a", "constructor")).toThrow(OptionError);
  expect(() => tokenize("a", new RegExp("a{"))).toThrow(/"a\{" is not a regular expression/);
});
