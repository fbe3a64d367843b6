import {
  decodeModel,
  encodeModel,
  MemoryBlockStore,
  Random,
  resolveOptions,
  SENTENCE_END,
  StringTable,
} from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { preprocessorFromSaved } from "../preprocessing/load";
import { Preprocessor } from "../preprocessing/preprocessor";
import { encodeWithPhrases, learnPhrases } from "./learn";
import { phraseOptions } from "./options";

const openStore = () => new MemoryBlockStore();

/** Encodes `lines`, and gives them back as the corpus holds them, with the preprocessor as a file restores it. */
async function encode(lines: Iterable<string>, options: object, preprocessing: object = {}) {
  const { corpus, preprocessor } = await encodeWithPhrases(
    lines,
    new Preprocessor({ lowercase: true, ...preprocessing }),
    openStore(),
    { ...resolveOptions(phraseOptions, options), openStore },
  );
  const words = Array.from({ length: corpus.blockCount }, (_, index) => [...corpus.block(index)])
    .flat()
    .map((type) => (type === SENTENCE_END ? "\n" : `${corpus.vocabulary.wordAt(corpus.wordIds[type])} `));
  const provenance = { kind: "test", options: {}, training: {}, datasheet: {} };
  const toSaved = () => ({ ...preprocessor.toSaved(), structure: "test", provenance });
  const loaded = decodeModel(encodeModel({ provenance, toSaved }), {
    test: (saved) => preprocessorFromSaved(saved),
  });
  return { corpus, lines: words.join("").split(" \n").slice(0, -1), loaded, saved: toSaved() };
}

/** Five lines with `text`, each among words that occur nowhere else. */
const amidNoise = (text: string) => [1, 2, 3, 4, 5].map((line) => `a${line} ${text} b${line}`);
const namesOf = async (...args: Parameters<typeof learnPhrases>) =>
  (await learnPhrases(...args)).filter(({ count }) => count > 0).map(({ phrase }) => phrase);

test("scores and joins as gensim's Phrases does with NPMI", async () => {
  const lines = ["new york is big", "i love new york", "new shoes are big", "york is old", "new york is old"];
  const options = { phraseMinCount: 2, phraseThreshold: 0.5, phraseRounds: 1 };
  const scores = (await learnPhrases(lines, options)).map(({ phrase, score }) => [phrase, score?.toFixed(6)]);
  expect(Object.fromEntries(scores)).toEqual({
    new_york: "0.688289",
    york_is: "0.844145",
    is_old: "0.819897",
  });
  expect((await encode(lines, { ...options, phrases: true })).lines).toEqual([
    "new_york is big",
    "i love new_york",
    "new shoes are big",
    "york_is old",
    "new_york is_old",
  ]);
});

test("finds the pairs that a plain count finds, in a text of several shares and blocks", async () => {
  const random = new Random(1);
  const words = Array.from({ length: 280_000 }, () => `w${Math.floor(random.float() ** 3 * 300)}`);
  const counts = new Map<string, number>();
  const add = (key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);
  words.forEach((word, at) => [word, ...(at > 0 ? [`${words[at - 1]}_${word}`] : [])].forEach(add));
  const share = (key: string) => (counts.get(key) ?? 0) / words.length;
  const expected = [...counts.keys()]
    .filter((key) => key.includes("_") && (counts.get(key) ?? 0) >= 5)
    .map((pair) => {
      const [left, right] = pair.split("_").map(share);
      return [pair, Math.log(left * right) / Math.log(share(pair)) - 1] as const;
    })
    .filter(([, score]) => score > 0.1);
  const found = await learnPhrases(words.join(" "), { phraseRounds: 1, phraseThreshold: 0.1 });
  const scores = new Map(found.map(({ phrase, score }) => [phrase, score]));
  expect(expected.length).toBeGreaterThan(100);
  expect(scores.size).toBe(expected.length);
  for (const [pair, score] of expected) expect(scores.get(pair)).toBeCloseTo(score, 9);
});

test("each round doubles the longest phrase, in any script", async () => {
  const lines = amidNoise("Ростов на Дону");
  expect(await namesOf(lines, { phraseRounds: 1 })).toEqual(["ростов_на"]);
  expect(await namesOf(lines)).toEqual(["ростов_на_дону"]);
  expect(await namesOf(amidNoise("constructor toString"))).toEqual(["constructor_tostring"]);
});

test("no phrase crosses punctuation, a class token or a line's end", async () => {
  expect(await namesOf(amidNoise("yes, sir"))).toEqual([]);
  expect(await namesOf(amidNoise("yes, sir"), { tokenizer: "whitespace" })).toEqual([]);
  expect(await namesOf(amidNoise("call 5551234 now"), { redact: true })).toEqual([]);
  expect(await namesOf(amidNoise("yes\nsir"))).toEqual([]);
  expect(await learnPhrases("")).toEqual([]);
});

test("joins the user's phrases, the longest first, and only those unless asked to learn", async () => {
  const phraseList = ["New York", "new_york_stock_exchange", "St. Louis", "alone", "not here"];
  const text = ["New York stock exchange, New York stock, St. Louis", ...amidNoise("ice cream")];
  const { lines, corpus, loaded } = await encode(text, { phraseList });
  expect(lines.slice(0, 2)).toEqual([
    "new_york_stock_exchange , new_york stock , st_._louis",
    "a1 ice cream b1",
  ]);
  expect(corpus.vocabulary.idOf("not_here")).toBe(-1);
  expect(loaded.phrases?.list()).toContainEqual({ phrase: "new_york", count: 1 });
  expect(loaded.word("St. Louis")).toBe("st_._louis");
  expect((await encode(text, { phraseList, phrases: true })).lines[1]).toBe("a1 ice_cream b1");
  await expect(encode(text, { phraseList: ["a ".repeat(33)] })).rejects.toThrow("over 32 tokens");
});

test("a query names a phrase with spaces or underscores, and offsets cover it", async () => {
  const { loaded } = await encode(amidNoise("United States"), { phrases: true }, { stemmer: "porter" });
  for (const query of ["United States", "united_states", " UNITED  states"])
    expect(loaded.word(query)).toBe("unit_state");
  expect(loaded.tokenize("The United  States.")).toEqual([
    { text: "the", start: 0, end: 3 },
    { text: "unit_state", start: 4, end: 18 },
    { text: ".", start: 18, end: 19 },
  ]);
});

test("a loaded preprocessor joins any text as training did, from one reading of it", async () => {
  const line = fc
    .array(fc.constantFrom("a", "b", "c", "É", "."), { minLength: 1 })
    .map((words) => words.join(" "));
  const property = fc.asyncProperty(
    fc.array(line),
    fc.array(line, { maxLength: 2 }),
    async (text, phraseList) => {
      const options = { phrases: true, phraseMinCount: 1, phraseThreshold: 0.1, phraseList };
      const { lines, corpus, loaded } = await encode(text.values(), options);
      const spell = (words: StringTable, grow: boolean) =>
        text.map((one) => Array.from(loaded.encode(one, words, grow).view(), (id) => words.at(id)).join(" "));
      expect(spell(corpus.vocabulary.words, false)).toEqual(lines);
      expect(spell(new StringTable(), true)).toEqual(lines);
      expect(
        text.map((one) =>
          loaded
            .tokenize(one)
            .map((token) => token.text)
            .join(" "),
        ),
      ).toEqual(lines);
    },
  );
  await fc.assert(property, { numRuns: 60, seed: 1 });
});

test("refuses a damaged list of phrases", async () => {
  const { saved } = await encode(amidNoise("ice cream"), { phrases: true });
  for (const rules of [[0, 3, 0, 1, 99], [0, 3, 0], [7, 3, 0, 1, 2], []]) {
    const arrays = { ...saved.arrays, "phrases.rules": Int32Array.from(rules) };
    expect(() => preprocessorFromSaved({ ...saved, arrays })).toThrow("damaged");
  }
});
