import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { dataPath, hasData } from "#testing";
import { DataError, encodeModel, IntList, ModelFileError, Random, Utf8Buffer } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { awkwardText, awkwardTexts } from "../../test/bpe-texts";
import { decodeTokenizer } from "../loaders";
import { loadTokenizer } from "../node/load-tokenizer";
import { BpeTokenizer } from "./bpe-tokenizer";
import { evaluateTokenizer } from "./evaluation";
import { exportTokenizerJson } from "./tokenizer-json/export";
import { importTokenizerJson } from "./tokenizer-json/import";
import { trainBpe } from "./training/train";

const low = await trainBpe("low slow glow");
const mixed = await trainBpe(awkwardTexts(200, 1), { vocabSize: 600, specialTokens: ["<s>", "</s>"] });

function randomText(alphabet: string, length: number): string {
  const random = new Random(1);
  return Array.from({ length }, () => alphabet[random.uint32() % alphabet.length]).join("");
}

test.each(["glow ñ9", "\ufeffglow", ""])("%j comes back unchanged", (text) => {
  expect(low.decode(low.encode(text))).toBe(text);
});

test("decoding a token at a time holds back part of a character", () => {
  const decoder = low.decoder();
  const ids = low.encode("low€");
  expect(Array.from(ids, (id) => decoder.push(id))).toEqual(["low", "", "", "€"]);
  expect(decoder.push(ids[1]) + decoder.end()).toBe("\ufffd");
});

test("decoding undoes encoding, at once and as a stream", () => {
  fc.assert(
    fc.property(fc.oneof(awkwardText, fc.string({ unit: "binary" })), (text) => {
      const ids = mixed.encode(text);
      const decoder = mixed.decoder();
      expect(mixed.decode(ids)).toBe(text);
      expect(Array.from(ids, (id) => decoder.push(id)).join("") + decoder.end()).toBe(text);
    }),
  );
});

test("offsets cover whole characters of the original string", () => {
  const offsets = low.tokenize("🚲low\ud800é").map(({ start, end }) => `${start}-${end}`);
  expect(offsets.join(" ")).toBe("0-2 0-2 0-2 0-2 2-5 5-6 5-6 5-6 6-7 6-7");
});

test("special tokens can be read as text, and left out of decoded text", () => {
  expect([...mixed.encode("</s><s>")]).toEqual([1, 0]);
  const plain = mixed.encode("<s>", { specialTokens: false });
  expect([...plain]).not.toContain(0);
  expect(mixed.decode([1, ...plain], { specialTokens: false })).toBe("<s>");
});

test("merges of newlines and of # # survive both kinds of file", async () => {
  const text = "a\n\n\n## b\n\n\n## #version\n\n\n##";
  const tokenizer = await trainBpe(text);
  expect(tokenizer.merges()).toEqual(
    expect.arrayContaining([
      ["Ċ", "Ċ"],
      ["#", "#"],
    ]),
  );
  for (const copy of [
    decodeTokenizer(encodeModel(tokenizer)),
    importTokenizerJson(exportTokenizerJson(tokenizer)),
  ]) {
    expect(copy.merges()).toEqual(tokenizer.merges());
    expect(copy.encode(text)).toEqual(tokenizer.encode(text));
  }
});

test("opens from inside another model, and encodes a range of bytes", () => {
  const { settings, arrays, provenance } = mixed.toSaved();
  const host = { structure: "host", provenance, settings: { ...settings, dim: 3 }, arrays };
  const ids = new IntList();
  ids.push(7);
  BpeTokenizer.fromSaved(host).encodeBytes(new Utf8Buffer().write("é the<s>lower"), 2, 12, ids);
  expect([...ids.view()]).toEqual([7, ...mixed.encode(" the<s>low")]);
  const damaged = { ...host, arrays: { ...arrays, bpeMerges: Int32Array.of(1, 2, 600) } };
  expect(() => BpeTokenizer.fromSaved(damaged)).toThrow(ModelFileError);
});

test.each([-1, 1.5, 600, NaN])("refuses the id %d", (id) => {
  expect(() => mixed.decode([id])).toThrow(DataError);
});

test("short and long words get the merges one after another", async () => {
  const tokenizer = await trainBpe(randomText("aab", 2000), { vocabSize: 320 });
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 120, size: "max" }), (word) => {
      const tokens = [...word];
      for (const [left, right] of tokenizer.merges()) {
        for (let at = 0; at < tokens.length; at++)
          if (tokens[at] === left && tokens[at + 1] === right) tokens.splice(at, 2, left + right);
      }
      expect(tokenizer.tokenize(word).map(({ text }) => text)).toEqual(tokens);
    }),
  );
});

test.each([
  ["one letter", "a".repeat(2 ** 20)],
  ["spaces", " ".repeat(2 ** 20)],
  ["letters without spaces", randomText("abcdefgh", 2 ** 20)],
])("trains on and encodes a megabyte of %s", async (_, text) => {
  const tokenizer = await trainBpe(text, { vocabSize: 1000 });
  const ids = tokenizer.encode(text);
  expect(ids.length).toBeLessThan(text.length / 2);
  expect(tokenizer.decode(ids) === text).toBe(true);
});

test("text with more different words than the cache holds comes back", () => {
  const text = randomText("abcdefghijklmnopqrstuvwxyz  ", 6_000_000);
  expect(low.decode(low.encode(text)) === text).toBe(true);
});

test("evaluation counts bytes, words and tokens", async () => {
  const scores = await evaluateTokenizer(low, ["low", "low é"]);
  expect(scores).toMatchObject({ bytes: 9, words: 3, tokens: 5, tokensUsed: 4, bytesPerToken: 1.8 });
});

test.runIf(hasData())("GPT-2's ids are gpt-tokenizer's on 20 MB of Wikipedia", async () => {
  const { encode } = await import("gpt-tokenizer/encoding/r50k_base");
  const gpt2 = await loadTokenizer(dataPath("gpt2/tokenizer.json.gz"));
  const text = gunzipSync(readFileSync(dataPath("enwiki/enwiki.txt.gz"))).toString("utf8", 0, 20_000_000);
  const [ours, theirs] = [gpt2.encode(text), encode(text)];
  expect(ours.length).toBe(theirs.length);
  expect(ours.findIndex((id, at) => id !== theirs[at])).toBe(-1);
  expect([...gpt2.encode(text.slice(0, 1000), { truncate: true })]).toEqual(theirs.slice(0, 50));
});
