import { IntList, StringTable, UNKNOWN, Utf8Buffer } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "../tokenizers/tokenize";
import { BYTES_BEFORE_KERNEL, WordKernel } from "./word-kernel";

const kernel = new WordKernel();

function encode(text, words, grow) {
  const [utf8, ids] = [new Utf8Buffer().write(`a${text}a`), new IntList()];
  return kernel.encode(utf8, 1, utf8.length - 1, words, grow, ids) ? [...ids.view()] : undefined;
}

const warmUp = (words, grow) => encode(" ".repeat(BYTES_BEFORE_KERNEL), words, grow);

test("the kernel gives the tokens of the words tokenizer", () => {
  const words = new StringTable();
  warmUp(words, true);
  const common = fc.constantFrom(..."aZ_19 .,'!", "abcdefghijk", " ".repeat(31));
  const unit = fc.oneof(common, common, fc.string({ unit: "binary-ascii", maxLength: 2 }));
  const agrees = (text) => {
    const tokens = encode(text, words, true).map((id) => words.at(id));
    expect(tokens.join(" ")).toBe(
      tokenize(text)
        .map((token) => token.text)
        .join(" "),
    );
  };
  fc.assert(fc.property(fc.string({ unit, maxLength: 150, size: "max" }), agrees), { numRuns: 1000 });
  agrees("!".repeat(2 ** 16));
  expect(encode("café", words, true)).toBeUndefined();
});

test("cached ids do not outlive the table that they came from", () => {
  const words = new StringTable();
  warmUp(words, false);
  expect(encode("tea", words, false)).toEqual([UNKNOWN]);
  words.add("tea");
  warmUp(words, false);
  expect(encode("tea", words, false)).toEqual([0]);
});
