import { DataError, encodeModel, ModelFileError, OptionError } from "@woodchuck/core";
import { readCorpus } from "@woodchuck/core/node";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { dataPath, hasData } from "#testing";
import { trainNgram } from "../ngram/train";
import { readMisspellings } from "../node/misspellings";
import { evaluateCorrections, evaluateSuggestions } from "./evaluate";
import { decodeSpeller } from "./speller";
import { trainSpeller } from "./train";

const TEXT = `We received a letter from London. They don't know the address of the constructor.
Please fill in the form today. She wore a warm coat. He rowed a small boat. It is a lot of work.
`.repeat(200);
const speller = await trainSpeller(TEXT);
const corrected = (text: string) => speller.correct(text).text;

test("case, punctuation and spacing stay as they were", () => {
  expect(corrected('  We  recieved\ta "leter",\r\n(from londn)!')).toBe(
    '  We  received\ta "letter",\r\n(from London)!',
  );
  expect(corrected("Pleese fill in the form. WE RECIEVED A LETTER")).toBe(
    "Please fill in the form. WE RECEIVED A LETTER",
  );
  expect(corrected("They don’tt know the constructer")).toBe("They don’t know the constructor");
  expect(corrected("It is alot of work")).toBe("It is a lot of work");
});

test.each([
  "https://example.com/leter",
  "leter@example.com",
  "leter.txt",
  "leter_box",
  "myLeter",
  "leter()",
  "--leter",
  "`a leter`",
  "leter2",
  "id,leter",
  "<code>a leter</code>",
  "[form](leter)",
  "#leter",
  "Leter",
  "LETER",
  "polymorphic",
  "да",
  "手紙",
  "__proto__",
  "l".repeat(5000),
])("%.30s is left alone", (token) => {
  const text = `We received a ${token} from London.`;
  expect(corrected(text)).toBe(text);
});

test.each([
  "see [the leter](a.md)",
  '<p class="a b">a leter</p>',
  "a leter[1]",
  "|form|leter|",
  "# Recieved a letter",
  "    We received a leter.",
  "```\ncode\n```\na leter",
  "It is work\r\n    a leter",
])("the prose of %j is mended", (text) => {
  expect(corrected(text)).toBe(text.replace("leter", "letter").replace("Recieved", "Received"));
});

test.each([
  "```js\na leter\n\na leter\n```",
  "````\n```\na leter\n````",
  "~~~\r\na leter",
  "It is work.\n\n    a leter\n    A leter = 1",
  "<pre>\na leter\n</pre>",
])("the code of %j is left alone", (text) => {
  expect(corrected(text)).toBe(text);
});

test("a proofreader remembers an open block between parts", () => {
  const proofreader = speller.proofreader();
  const lines = ["```", "a leter", "```", "a leter"].map((line) => proofreader.correct([line])[0].text);
  expect(lines).toEqual(["```", "a leter", "```", "a letter"]);
});

test("an unknown word that recurs vouches for itself", () => {
  const odds = (text: string) => {
    const { corrections, unknown } = speller.correct(text);
    const { suggestions } = [...corrections, ...unknown][0];
    const chanceOf = (word: string) => suggestions.find((found) => found.word === word)?.probability ?? NaN;
    return chanceOf("leter") / chanceOf("letter");
  };
  expect(odds("a leter\n".repeat(10)) / odds("a leter")).toBeCloseTo(10);
});

test("pairs that may be either way round are ordered by their known words", async () => {
  const pair = { wrong: "letter", right: "leter" };
  expect((await evaluateSuggestions(speller, [{ ...pair, eitherWay: true }])).accuracy).toBe(1);
  expect((await evaluateSuggestions(speller, [pair])).accuracy).toBe(0);
});

test("corrections have offsets and ranked suggestions, and new words are listed apart", () => {
  const { corrections, unknown } = speller.correct("😀 a polymorphic leter", { top: 2 });
  expect(corrections).toMatchObject([{ word: "leter", start: 17, end: 22 }]);
  expect(corrections[0].suggestions[0].word).toBe("letter");
  expect(corrections[0].suggestions[0].probability).toBeGreaterThan(0.9);
  expect(unknown).toMatchObject([{ word: "polymorphic", start: 5, end: 16 }]);
});

test("context chooses between words, and mends a known word", async () => {
  expect(corrected("She wore a warm voat. He rowed a small voat.")).toBe(
    "She wore a warm coat. He rowed a small boat.",
  );
  const slip = "We received a letter form London.";
  expect(corrected(slip)).toBe("We received a letter from London.");
  for (const options of [{ context: false }, { realWords: false }, { caution: 20 }])
    expect(speller.correct(slip, options).text).toBe(slip);
  const languageModel = await trainNgram(`${TEXT.toLowerCase().replaceAll("warm coat", "warm boat")} coat`);
  expect(speller.correct("She wore a warm voat.", { languageModel }).text).toBe("She wore a warm boat.");
});

test("the corrections, applied to any text, give the corrected text", () => {
  const part = fc.oneof(
    fc.constantFrom("leter", "Adress", " ", "\n", ". "),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.array(part, { maxLength: 20 }), (parts) => {
      let text = parts.join("");
      const result = speller.correct(text);
      for (const { word, start, end, suggestions } of result.corrections.toReversed()) {
        expect(text.slice(start, end)).toBe(word);
        text = text.slice(0, start) + suggestions[0].word + text.slice(end);
      }
      expect(result.text).toBe(text);
    }),
    { seed: 1 },
  );
});

test("suggestions for a word on its own share a probability of 1", () => {
  const suggestions = speller.suggest("Goat", { top: 100 });
  expect(suggestions.slice(0, 2).map(({ word }) => word)).toEqual(["Coat", "Boat"]);
  expect(suggestions.reduce((sum, { probability }) => sum + probability, 0)).toBeCloseTo(1);
  expect(speller.suggest("form")).toEqual([{ word: "form", probability: 1 }]);
  for (const word of ["", "да", "x".repeat(100)]) expect(speller.suggest(word)).toEqual([]);
});

test.each([
  ["Мы пьём молоко каждое утро.", "Мы пьем малоко каждое утро."],
  ["Η θάλασσα είναι ήρεμη σήμερα.", "Η θάλασα ειναι ήρεμη σήμερα."],
  ["Der Hund bringt dem Mann die Zeitung.", "Der Hund bringt dem Mann die Zeittung."],
  ["Le café est fermé.".normalize("NFD"), "Le caffé est fermé.".normalize("NFD")],
])("it learns to write %s", async (right, wrong) => {
  expect((await trainSpeller(`${right}\n`.repeat(100))).correct(wrong).text).toBe(right);
});

test("pairs teach it new errors, a dictionary adds words, and a minimum count drops them", async () => {
  const misspellings = [
    { wrong: "gig", right: "big" },
    { wrong: "gone", right: "bone" },
  ];
  const taught = await trainSpeller([TEXT, "leter"], {
    misspellings,
    minCount: 2,
    dictionary: { own: ["Woodchuck"] },
  });
  expect(taught.suggest("goat")[0].word).toBe("boat");
  expect(taught.suggest("woodchuk")[0].word).toBe("Woodchuck");
  expect(taught.knows("leter")).toBe(false);
});

test("a saved speller gives the same answers", () => {
  const text = "We recieved a letter form londn.";
  expect(decodeSpeller(encodeModel(speller)).correct(text)).toEqual(speller.correct(text));
  const saved = speller.toSaved();
  const damaged = { ...saved, arrays: { ...saved.arrays, rules: Uint8Array.of(65) } };
  expect(() => decodeSpeller(encodeModel({ ...saved, toSaved: () => damaged }))).toThrow(ModelFileError);
});

test("bad input gets a typed error", async () => {
  await expect(trainSpeller("12 34 !")).rejects.toThrow(DataError);
  await expect(trainSpeller("one two", { minCount: 2, order: 1 })).rejects.toThrow("lower `minCount`");
  await expect(trainSpeller(TEXT, { misspellings: [] })).rejects.toThrow(DataError);
  expect(() => speller.correct(1 as never)).toThrow(DataError);
  expect(() => speller.correct("a", { languageModel: {} as never })).toThrow(OptionError);
});

test("corrections are scored against marked text", async () => {
  const errors = [
    { start: 2, end: 7, right: "letter" },
    { start: 8, end: 10, right: "to" },
  ];
  expect(await evaluateCorrections(speller, [{ text: "a leter of the adress", errors }])).toEqual({
    accuracy: 1 / 2,
    nonWordAccuracy: 1,
    realWordAccuracy: 0,
    falseAlarmRate: 1 / 3,
    errors: 2,
    realWordErrors: 1,
    rightWords: 3,
  });
});

describe.runIf(hasData())("trained on big.txt", () => {
  test("it mends the public test sets, and context helps", { timeout: 60_000 }, async () => {
    const read = (name: string) => readMisspellings(dataPath(`spelling/${name}`));
    const english = await trainSpeller(readCorpus(dataPath("spelling/big.txt.gz")));
    const accuracyOn = async (name: string) =>
      (await evaluateSuggestions(english, (await read(name)).pairs)).accuracy;
    // These are the general rules alone. The benchmark also scores an error model that is learned.
    expect(await accuracyOn("test1.txt")).toBeGreaterThanOrEqual(0.82);
    expect(await accuracyOn("test2.txt")).toBeGreaterThanOrEqual(0.76);

    const lines = (await read("holbrook-tagged.dat")).texts?.slice(676) ?? [];
    const alone = await evaluateCorrections(english, lines, { context: false });
    const inContext = await evaluateCorrections(english, lines);
    expect(inContext.accuracy).toBeGreaterThan(alone.accuracy + 0.02);
    expect(inContext.falseAlarmRate).toBeLessThan(0.01);
  });
});
