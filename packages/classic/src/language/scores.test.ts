import { readCorpus, readTexts } from "@woodchuck/core/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { collect, dataPath, hasData } from "#testing";
import { CORPUS, modelOf, vocabularyOf } from "../../test/language";
import { trainNgram } from "../ngram/train";
import { evaluateLanguageModel } from "./perplexity";
import { rankTexts } from "./ranking";
import { scoreText, scoreTexts } from "./scores";

const vocabulary = await vocabularyOf("a b");
const unigrams = modelOf(vocabulary, () => ({ a: 1 / 2, b: 1 / 8, "<unk>": 1 / 8, "</s>": 1 / 4 }));

test("perplexity counts each sentence's end, with and without unknown words", async () => {
  expect(await evaluateLanguageModel(unigrams, ["a zz\n\n", " ", "a"])).toMatchObject({
    perplexity: expect.closeTo(2 ** (9 / 5), 5),
    perplexityWithoutOov: expect.closeTo(2 ** (6 / 4), 5),
    tokens: 5,
    oov: 1,
    sentences: 2,
  });
  await expect(evaluateLanguageModel(unigrams, "\n")).rejects.toThrow(/no words/);
});

test("context carries from line to line and from batch to batch, unless that is turned off", async () => {
  const model = modelOf(vocabulary, (history) =>
    history.length > 1 ? { a: 1, "</s>": 1 } : { a: 0.1, "</s>": 1 },
  );
  const passages = Array(3).fill(`a${" ".repeat(40_000)}\n\n`);
  const total = async (options) => (await evaluateLanguageModel(model, passages, options)).log10Probability;
  expect(await total({})).toBeCloseTo(-1);
  expect(await total({ carryContext: false })).toBeCloseTo(-3);
  await expect(
    evaluateLanguageModel(await trainNgram([CORPUS]), "a", { carryContext: true }),
  ).rejects.toThrow(/forgets each sentence/);
});

test("a text is the sum of its lines, and a blank one is an empty sentence", () => {
  const [text, blank] = scoreTexts(unigrams, ["\na\r\n\nb\n", " \n"]);
  expect(text).toMatchObject({ log10Probability: expect.closeTo(Math.log10(2 ** -8)), tokens: 4, oov: 0 });
  expect(blank).toMatchObject({ perplexity: expect.closeTo(4), tokens: 1 });
  expect(() => scoreText(unigrams, 3)).toThrow(/scores strings/);
});

test("a batch scores as its texts do alone", async () => {
  const model = await trainNgram([CORPUS], { order: 3 });
  const text = fc.string({
    unit: fc.constantFrom("red ", "fox ", "é", "12", "@", "\n", "\r", "\u2028", "</s>"),
  });
  fc.assert(
    fc.property(fc.array(text), (texts) => {
      expect(scoreTexts(model, texts)).toEqual(texts.map((each) => scoreText(model, each)));
    }),
  );
});

test("an unknown word pays for its spelling, and a literal <unk> has none", () => {
  const of = (text, options) => scoreText(unigrams, text, options).log10Probability;
  expect(of("zzzz")).toBeLessThan(of("zz"));
  expect(of("zz")).toBeLessThan(of("<unk>"));
  expect(of("zzzz", { chargeSpelling: false })).toBe(of("<unk>"));
});

test("ranking goes by perplexity, or by whole probability", () => {
  const order = (options) => rankTexts(unigrams, ["b", "a a a a", "b"], options).map(({ index }) => index);
  expect(order()).toEqual([1, 0, 2]);
  expect(order({ byTotal: true })).toEqual([0, 2, 1]);
});

test("stupid backoff ranks, but has no perplexity", async () => {
  const model = await trainNgram([CORPUS], { order: 2, smoothing: "stupid-backoff" });
  expect(rankTexts(model, ["runs fox red", "red fox runs"])[0]).toMatchObject({ index: 1, perplexity: null });
  await expect(evaluateLanguageModel(model, CORPUS)).rejects.toThrow(/no perplexity/);
});

test.skipIf(!hasData())(
  "nonsense ranks below the Penn Treebank's lines only with the spelling charge",
  async () => {
    const model = await trainNgram(readCorpus(dataPath("ptb/train.txt.gz")), {
      order: 2,
      tokenizer: "whitespace",
    });
    const lines = (await collect(readTexts(dataPath("ptb/valid.txt.gz")))).flat();
    const candidates = ["blorf zanth quimble vroop snarg plith wug dax fep tulver", ...lines];
    const shareAbove = (options) =>
      rankTexts(model, candidates, options).findIndex(({ index }) => index === 0) / lines.length;
    expect(shareAbove()).toBeGreaterThan(0.95);
    expect(shareAbove({ chargeSpelling: false })).toBeLessThan(0.5);
  },
);
