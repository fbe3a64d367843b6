import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "./tokenize";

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
