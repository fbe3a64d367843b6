import { DataError } from "@woodchuck/core";
import { expect, test } from "vitest";
import { errorRates } from ".";

test("errors are summed over the corpus, not averaged over sentences", () => {
  const rates = errorRates(
    ["the old fox sat on a log", "yes", "no", ""],
    ["the fox sat in a log", "yes", "", "um"],
  );
  expect(rates.words).toEqual({ reference: 9, correct: 6, substitutions: 1, deletions: 2, insertions: 1 });
  expect(rates).toMatchObject({ wer: 4 / 9, cer: 9 / 29, sentences: 4, wrongSentences: 3 });
});

test("insertions can take a rate past 1", () => {
  expect(errorRates("🚲", "a b c")).toMatchObject({ wer: 3, cer: 5 });
});

test("spacing and the form of accents are no errors", () => {
  expect(errorRates(" café\u00a0au \t lait\r", "cafe\u0301 au lait")).toMatchObject({ wer: 0, cer: 0 });
  expect(errorRates("café", "cafe\u0301", { normalize: false }).wer).toBe(1);
});

test("case and punctuation count unless they are turned off", () => {
  const pair = ["Well — “constructor” works", "well constructor works"] as const;
  expect(errorRates(...pair).wer).toBe(3 / 4);
  expect(errorRates(...pair, { lowercase: true, stripPunctuation: true })).toMatchObject({ wer: 0, cer: 0 });
});

test("a corpus without a rate is refused", () => {
  expect(() => errorRates(["a", "b"], ["a"])).toThrow("2 references but 1 hypotheses");
  expect(() => errorRates(" ", "a")).toThrow(DataError);
});
