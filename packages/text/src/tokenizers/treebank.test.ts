import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { dataPath, hasData } from "#testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "./tokenize";

const spaced = (text) =>
  tokenize(text, "treebank")
    .map((token) => token.text)
    .join(" ");

// The answers are those of NLTK 3.10's TreebankWordTokenizer.
test.each([
  ["Zoë's café isn't in Kraków.", "Zoë 's café is n't in Kraków ."],
  ["Zoe\u0308's cafe\u0301 isn't in Krako\u0301w.", "Zoe\u0308 's cafe\u0301 is n't in Krako\u0301w ."],
  ["It cost $3,000.50, e.g. at 10:30; really?!", "It cost $ 3,000.50 , e.g. at 10:30 ; really ? !"],
  [
    "'Tis the dogs' well-fed look--I cannot... (\"Gonna go.\")",
    "'T is the dogs ' well-fed look -- I can not ... ( `` Gon na go . '' )",
  ],
  ["a wanna-be, wanna try", "a wanna-be , wan na try"],
  ["", ""],
])("Treebank tokens of %s", (text, expected) => {
  expect(spaced(text)).toBe(expected);
});

test("offsets survive the rewriting of quotes", () => {
  const tokens = tokenize(`''Run'' she said, "now".`, "treebank");
  expect(tokens.map(({ start, end }) => `${start}-${end}`).join(" ")).toBe(
    "0-2 2-5 5-7 8-11 12-16 16-17 18-19 19-22 22-23 23-24",
  );
  expect(tokens.map(({ text }) => text).join(" ")).toBe("'' Run '' she said , `` now '' .");
});

test("every kind of white space acts as a space", () => {
  expect(spaced(`don't\n"go"\u00a0I'm\there.\u3000`)).toBe("do n't `` go '' I 'm here .");
});

test("the spans hold all that is not white space, in order", () => {
  const unit = fc.constantFrom(...` \n\u2003'"\`.,-(a1é—🚲\ud800`, "n't", "'s", "gonna", "'tis");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const pieces = tokenize(text, "treebank").map(({ start, end }) => text.slice(start, end));
      expect(pieces).not.toContain("");
      expect(pieces.join("")).toBe(text.replace(/\s/g, ""));
    }),
    { numRuns: 2000 },
  );
});

test.runIf(hasData())("every sentence of the English Web Treebank gets NLTK's tokens", () => {
  const lines = ["train", "dev", "test"].flatMap((part) => {
    const file = gunzipSync(readFileSync(dataPath(`ud-ewt/${part}.conllu.gz`))).toString();
    return [...file.matchAll(/^# text = (.*)$/gm)].map(([, sentence]) => spaced(sentence));
  });
  // The digest of NLTK 3.10's tokens, joined in the same way.
  expect(createHash("sha256").update(lines.join("\n")).digest("hex")).toBe(
    "ba416b04873b7bde36f74ad21985a9f3e5438d20f3e2a53f7494e47bef7065ba",
  );
});
