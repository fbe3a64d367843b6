import { encodeUtf8, ModelFileError, OptionError } from "@woodchuck/core";
import { expect, test } from "vitest";
import { trainBpe } from "../training/train";
import { exportTokenizerJson } from "./export";
import { importTokenizerJson } from "./import";

const MODEL = {
  type: "BPE",
  vocab: { a: 0, b: 1, ab: 2, "#": 3, "##": 4 },
  merges: ["#version: 0.2", "a b", "# #"],
};
const fileWith = ({ model = {}, ...parts }) =>
  JSON.stringify({ pre_tokenizer: { type: "WhitespaceSplit" }, ...parts, model: { ...MODEL, ...model } });

test("reads older merges, and a byte-order mark", () => {
  const file = `\ufeff${fileWith({})}`;
  for (const json of [file, encodeUtf8(file)])
    expect([...importTokenizerJson(json).encode("abb ##")]).toEqual([2, 1, 4]);
});

const byteLevel = { type: "ByteLevel", add_prefix_space: false };
const split = { type: "Split", pattern: { Regex: "x" }, behavior: "Isolated", invert: false };

test.each([
  ["Unigram", { model: { type: "Unigram" } }],
  ["byte_fallback", { model: { byte_fallback: true } }],
  ["dropout", { model: { dropout: 0.1 } }],
  ["continuing_subword_prefix", { model: { continuing_subword_prefix: "##" } }],
  ["end_of_word_suffix", { model: { end_of_word_suffix: "</w>" }, pre_tokenizer: byteLevel }],
  ["NFKC", { normalizer: { type: "Sequence", normalizers: [{ type: "NFKC" }] } }],
  ["Metaspace", { pre_tokenizer: { type: "Metaspace" } }],
  ["Split", { pre_tokenizer: { type: "Sequence", pretokenizers: [split, byteLevel] } }],
  ["Novel", { post_processor: { type: "Novel" } }],
  ["CTC", { decoder: { type: "CTC" } }],
  ["single_word", { added_tokens: [{ id: 5, content: "xy", single_word: true }] }],
])("refuses %s by name", (name, parts) => {
  expect(() => importTokenizerJson(fileWith(parts))).toThrow(new RegExp(`${name}.*does not implement`));
});

test.each([
  ["{\n", /not valid JSON/],
  ["[]", /"model" is missing|not a tokenizer/],
  [fileWith({ model: { vocab: null } }), /"model.vocab"/],
  [fileWith({ model: { vocab: { a: 2 ** 40 } } }), /id of "a"/],
  [fileWith({ model: { vocab: { a: 0, b: 0 } } }), /both have the id 0/],
  [fileWith({ model: { merges: [["a"]] } }), /merge 1 is not a pair/],
  [fileWith({ model: { merges: ["a constructor"] } }), /needs "constructor"/],
  [fileWith({ added_tokens: [{ id: 5, content: "ab" }] }), /two ids/],
  [fileWith({ truncation: { max_length: -1 } }), /truncation.max_length/],
])("names the fault in file %#", (file, message) => {
  expect(() => importTokenizerJson(file)).toThrow(ModelFileError);
  expect(() => importTokenizerJson(file)).toThrow(message);
});

test("truncation and padding apply only on request", () => {
  const tokenizer = importTokenizerJson(
    fileWith({
      truncation: { max_length: 2, strategy: "LongestFirst" },
      padding: { strategy: { Fixed: 4 }, pad_id: 3 },
    }),
  );
  const encode = (options) => tokenizer.encode("a b ab", options).join(" ");
  expect([{}, { truncate: true }, { pad: true }].map(encode)).toEqual(["0 1 2", "0 1", "0 1 2 3"]);
  expect(() => importTokenizerJson(fileWith({})).encode("a", { pad: true })).toThrow(OptionError);
});

test("a character without a token is an error, and is never dropped", () => {
  const tokenizer = importTokenizerJson(fileWith({}));
  expect(() => tokenizer.encode("ab é")).toThrow(/no token for "é"/);
  expect([...tokenizer.encode("ab")]).toEqual([2]);
});

test("__proto__ is an ordinary token", async () => {
  const tokenizer = await trainBpe("constructor\nconstructor", { specialTokens: ["__proto__"] });
  const copy = importTokenizerJson(exportTokenizerJson(tokenizer));
  expect(copy.tokenize("__proto__constructor").map(({ id }) => copy.tokenAt(id))).toEqual([
    "__proto__",
    "constructor",
  ]);
});
