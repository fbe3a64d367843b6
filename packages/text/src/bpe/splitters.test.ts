import { decodeUtf8, Utf8Buffer } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardText } from "../../test/bpe-texts";
import { LLAMA3_PATTERN } from "./splitters";
import { WordBatch } from "./word-batch";

const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`;
const patterns = {
  gpt2: String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`,
  llama3: LLAMA3_PATTERN.replace(/^\(\?i:.*?\)/, "'(?:[sSſtTmMdD]|[rRvV][eE]|[lL][lL])"),
  whitespace: String.raw`\S+|\s+`,
  punctuation: String.raw`[${WORD}]+|[^${WORD}\s]+|\s+`,
};

test.each(Object.entries(patterns))("%s splits as its regular expression does", (split, source) => {
  // JavaScript's \s differs from Unicode's white space at U+0085 and U+FEFF.
  const pattern = new RegExp(
    source.replaceAll("\\s", "\\p{White_Space}").replaceAll("\\S", "\\P{White_Space}"),
    "gu",
  );
  const batch = new WordBatch(split);
  fc.assert(
    fc.property(fc.oneof(awkwardText, fc.string({ unit: "binary" }), fc.string()), (text) => {
      // Letters after the range must not count.
      const utf8 = new Utf8Buffer().write(`x${text}sell`);
      const words = Array.from({ length: batch.fill(utf8, 1, utf8.length - 4) }, (_, word) =>
        decodeUtf8(utf8.bytes.subarray(batch.bounds[word], batch.bounds[word + 1])),
      );
      expect(words).toEqual(text.match(pattern) ?? []);
    }),
    { numRuns: 2000 },
  );
});
