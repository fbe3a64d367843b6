import { IntList, Random, Utf8Buffer } from "@woodchuck/core";
import fc from "fast-check";
import { assert, expect, onTestFinished, test, vi } from "vitest";
import { awkwardText, awkwardTexts } from "../../../test/bpe-texts";
import { WordEncoder } from "../encoding/word-encoder";
import { trainBpe } from "../training/train";
import { KernelEncoder } from "./kernel-encoder";

const corpus = [...awkwardTexts(300, 1), "a".repeat(600), " ".repeat(600)];
const tokenizer = await trainBpe(corpus, { vocabSize: 900 });
const kernel = KernelEncoder.start(tokenizer.definition);
const plain = new WordEncoder(tokenizer.definition);

/** Words of every length around the kernel's vectors and its limit. */
const longWords = fc
  .array(fc.tuple(fc.constantFrom("a", "ab", " ", "\n", "é", "日", "1", "\0", "🚲"), fc.nat(300)))
  .map((runs) => runs.map(([unit, count]) => unit.repeat(count)).join(""));

/** More different words than the kernel's cache holds. */
function manyWords(): string {
  const random = new Random(1);
  return Array.from({ length: 2_400_000 }, (_, at) =>
    at % 8 ? "abcdelowth"[random.uint32() % 10] : " ",
  ).join("");
}

function expectSameTokens(text: string): void {
  // Letters outside the range must not count.
  const utf8 = new Utf8Buffer().write(`x${text}sell`);
  const [ours, expected] = [kernel, plain].map((encoder) => {
    assert(encoder);
    const [ids, spans, idsAlone] = [new IntList(), new IntList(), new IntList()];
    encoder.encode(utf8, 1, utf8.length - 4, ids, spans);
    encoder.encode(utf8, 1, utf8.length - 4, idsAlone);
    return [ids, spans, idsAlone].map((list) => list.view().join());
  });
  expect(ours).toEqual(expected);
}

test("the kernel gives the ids and offsets that TypeScript does", () => {
  const texts = fc.oneof(awkwardText, longWords, fc.string({ unit: "binary" }), fc.string());
  fc.assert(fc.property(texts, expectSameTokens), { seed: 1, numRuns: 2000 });
});

test("it does not matter where a window of text ends", () => {
  const property = fc.property(awkwardText, fc.nat(60), (text, beforeEdge) =>
    expectSameTokens(" low".repeat(2 ** 12).slice(beforeEdge) + text),
  );
  fc.assert(property, { seed: 2, numRuns: 300 });
});

test("a runtime that refuses to compile WebAssembly trains and encodes the same", async () => {
  const texts = [...corpus, ...fc.sample(longWords, { seed: 3, numRuns: 20 }), manyWords()];
  const expected = await trainBpe(texts, { vocabSize: 600 });
  vi.resetModules();
  const restricted = await import("../training/train");
  const compile = vi.spyOn(WebAssembly, "Module").mockImplementation(function () {
    throw new WebAssembly.CompileError("not allowed");
  });
  onTestFinished(() => compile.mockRestore());
  const trained = await restricted.trainBpe(texts, { vocabSize: 600 });
  expect(compile).toHaveBeenCalledOnce();
  expect(trained.merges()).toEqual(expected.merges());
  expect(trained.provenance).toEqual(expected.provenance);
  const text = texts.join("");
  expect(trained.encode(text).join() === expected.encode(text).join()).toBe(true);
});
