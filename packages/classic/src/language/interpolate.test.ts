import { encodeModel } from "@woodchuck/core";
import { expect, test } from "vitest";
import { CORPUS, modelOf, vocabularyOf } from "../../test/language";
import { trainNgram } from "../ngram/train";
import { interpolateModels } from "./interpolate";
import { decodeLanguageModel } from "./loaders";
import { nextTokens } from "./next-tokens";
import { scoreText } from "./scores";

// The two number their words differently.
const onlyA = modelOf(await vocabularyOf("a a b"), () => ({ a: 0.5, "</s>": 0.5 }));
const onlyB = modelOf(await vocabularyOf("b b a"), () => ({ b: 0.5, "</s>": 0.5 }));

test("a mixture gives each token its weighted probability, by every route", async () => {
  const mixed = await interpolateModels(onlyA, onlyB, { weight: 0.2 });
  expect(nextTokens(mixed, "a")).toEqual([
    { token: "</s>", probability: 0.5 },
    { token: "b", probability: 0.4 },
    { token: "a", probability: 0.1 },
  ]);
  expect(10 ** scoreText(mixed, "a b").log10Probability).toBeCloseTo(0.1 * 0.4 * 0.5, 6);
  expect(10 ** mixed.advance(mixed.start(), mixed.vocabulary.idOf("b")).log10Probability).toBeCloseTo(0.4);
});

test("the fitted weight is the likeliest, whatever tokens both models rule out", async () => {
  expect((await interpolateModels(onlyA, onlyB, { dev: ["a a\n\nb a zz"] })).weight).toBeCloseTo(0.75, 5);
  expect((await interpolateModels(onlyA, onlyA, { dev: "a" })).weight).toBe(0.5);
});

test("a mixture, even of mixtures, is saved and opened", async () => {
  const [bigrams, trigrams] = await Promise.all([2, 3].map((order) => trainNgram([CORPUS], { order })));
  const mixed = await interpolateModels(await interpolateModels(bigrams, trigrams), bigrams, { weight: 0.9 });
  expect(scoreText(decodeLanguageModel(encodeModel(mixed)), "old hen runs")).toEqual(
    scoreText(mixed, "old hen runs"),
  );
});

test("models that cannot be mixed are refused", async () => {
  const wider = modelOf(await vocabularyOf("a b c"), () => ({}));
  await expect(interpolateModels(onlyA, wider)).rejects.toThrow('only the second model knows "c"');
  await expect(interpolateModels(wider, onlyA)).rejects.toThrow('only the first model knows "c"');
  await expect(interpolateModels(onlyA, { ...onlyB, normalized: false })).rejects.toThrow(
    /not probabilities/,
  );
  await expect(interpolateModels(onlyA, onlyB, { weight: 0.1, dev: "a" })).rejects.toThrow(/not both/);
  await expect(interpolateModels(onlyA, onlyB, { dev: "\n" })).rejects.toThrow(/no words/);
});
