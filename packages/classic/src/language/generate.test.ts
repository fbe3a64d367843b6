import { Random } from "@woodchuck/core";
import { expect, test } from "vitest";
import { CORPUS, modelOf, vocabularyOf } from "../../test/language";
import { trainNgram } from "../ngram/train";
import { generateText, generateTexts } from "./generate";
import { nextTokens } from "./next-tokens";
import { sample } from "./sampling";

function frequencies(weights, settings) {
  const random = new Random(1);
  const shares = weights.map(() => 0);
  for (let draw = 0; draw < 4000; draw++)
    shares[sample(Float64Array.from(weights), { temperature: 1, topP: 1, ...settings }, random)] += 1 / 4000;
  return shares;
}

test.each([
  [{}, [0.1, 0.4, 0, 0.3, 0.2]],
  [{ temperature: 0.5 }, [1 / 30, 16 / 30, 0, 9 / 30, 4 / 30]],
  [{ temperature: 0 }, [0, 1, 0, 0, 0]],
  [{ temperature: 1e-4 }, [0, 1, 0, 0, 0]],
  [{ topK: 2 }, [0, 4 / 7, 0, 3 / 7, 0]],
  [{ topP: 0.75 }, [0, 4 / 9, 0, 3 / 9, 2 / 9]],
  [{ topK: 3, topP: 0.75 }, [0, 4 / 7, 0, 3 / 7, 0]],
  [{ topP: 0 }, [0, 1, 0, 0, 0]],
])("sampling with %o", (settings, expected) => {
  const shares = frequencies([0.1, 0.4, 0, 0.3, 0.2], settings);
  expected.forEach((share, id) => expect(Math.abs(shares[id] - share)).toBeLessThanOrEqual(share && 0.025));
});

test("a wide nucleus is found whole", () => {
  const last = frequencies(Array(600).fill(1), { topP: 0.5 }).findLastIndex((share) => share > 0);
  expect(last).toBe(299);
});

test("a seed fixes the texts, and an unsmoothed model writes only what it has seen", async () => {
  const model = await trainNgram([CORPUS], { order: 3, smoothing: "mle" });
  const texts = (seed) => Array.from(generateTexts(model, { count: 40, seed }), ({ text }) => text);
  expect(texts(1)).toEqual(texts(1));
  expect(texts(1)).not.toEqual(texts(2));
  expect(new Set(texts(1))).toEqual(new Set(CORPUS.trim().split("\n")));
});

test("a prompt stays as it was typed, and is joined as text is", async () => {
  const model = await trainNgram(["hello, big world!\n".repeat(9)], { order: 2, lowercase: true });
  const greedy = (prompt, options) => generateText(model, { prompt, temperature: 0, ...options });
  expect(greedy("Zoë says  HELLO")).toBe("Zoë says  HELLO, big world!");
  expect(greedy("big ")).toBe("big world!");
  expect(greedy("world\n", { sentences: 2 })).toBe("world\nhello, big world!\nhello, big world!");
  expect([...generateTexts(model, { temperature: 0, maxTokens: 3 })]).toEqual([
    { text: "hello, big", tokens: 3, finished: false },
  ]);
  expect(() => generateText(model, { topP: 2 })).toThrow(/`topP` must be/);
});

test("<unk> is drawn only on request, and earlier lines reach a model that remembers", async () => {
  const model = modelOf(await vocabularyOf("a b"), (history) =>
    history.length === 2 ? { "<unk>": 0.9, [history[0]]: 0.1 } : { "</s>": 1 },
  );
  expect(generateText(model, { prompt: "b\n\n", temperature: 0 })).toBe("b\n\nb");
  expect(generateText(model, { prompt: "b\n", temperature: 0, allowUnknown: true })).toBe("b\n<unk>");
});

test("next tokens have their Kneser-Ney probabilities", async () => {
  const model = await trainNgram([CORPUS], { order: 2, smoothing: "kneser-ney", discount: 0.75 });
  expect(nextTokens(model, "old red", 1)).toEqual([
    { token: "fox", probability: expect.closeTo(0.26796875, 6) },
  ]);
  const total = (all) => all.reduce((sum, { probability }) => sum + probability, 0);
  expect(total(nextTokens(model, "", Infinity))).toBeCloseTo(1, 5);
  expect(
    total(nextTokens(await trainNgram([CORPUS], { smoothing: "stupid-backoff" }), "red", 99)),
  ).toBeCloseTo(1);
});
