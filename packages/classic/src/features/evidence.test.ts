import fc from "fast-check";
import { expect, test } from "vitest";
import { SparseMatrixBuilder } from "@woodchuck/core";
import { labelled } from "../../test/examples";
import { learn } from "../../test/features";
import { trainSvm } from "../svm/train";

/** The evidence by name when each feature's effect is its count. */
function credited(texts, options, document) {
  const { featurizer } = learn(texts, options);
  const { columns, values, entryCount } = featurizer.count(document, new SparseMatrixBuilder());
  const effects = new Map([...columns.subarray(0, entryCount)].map((feature, at) => [feature, values[at]]));
  const evidence = featurizer.evidence(document, effects, 1000);
  return { effects, weights: Object.fromEntries(evidence.map(({ feature, weight }) => [feature, weight])) };
}

const trigrams = { order: 1, chars: 3, minChars: 3 };

test.each([
  // "cat" has itself and three trigrams, twice. Of the trigrams of "cats", training had " ca" and "cat".
  [trigrams, "cat cats cat", { cat: 8, cats: 2 }],
  [{ ...trigrams, hashBits: 20 }, "cat cats cat", { cat: 8, cats: 2 }],
  [{ ...trigrams, order: 0 }, "cat dog", { cat: 3 }],
  [{ ...trigrams, order: 2, pairs: true }, "no cat", { no: 3, cat: 4, "no cat": 1, "pair(cat, no)": 1 }],
  [{ ...trigrams, negation: true }, "cat no cat", { cat: 3, no: 3, NOT_cat: 4 }],
])("%j credits the character n-grams of %j to its words", (options, text, expected) => {
  expect(credited(["no cat"], options, text).weights).toEqual(expected);
});

test("each field keeps its own words", () => {
  const { weights } = credited([{ a: "cat", b: "cat" }], trigrams, { a: "cat", b: "cats" });
  expect(weights).toEqual({ "a: cat": 4, "b: cats": 2 });
});

test("crediting keeps the sum", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "b", "𠮷", " ", " not ", "!"), minLength: 1 });
  const sum = (numbers) => [...numbers].reduce((total, number) => total + number, 0);
  const variants = fc.constantFrom({}, { hashBits: 3 }, { negation: true }, { rareClass: true });
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), variants, text, (texts, options, document) => {
      const { effects, weights } = credited(texts, { order: 1, chars: 4, ...options }, document);
      expect(sum(Object.values(weights))).toBeCloseTo(sum(effects.values()), 9);
    }),
  );
});

test("a classifier explains a misspelt word by that word", async () => {
  const examples = labelled(
    ["wonderful", "good"],
    ["wonderful film", "good"],
    ["terrible", "bad"],
    ["terrible film", "bad"],
  );
  const model = await trainSvm([...examples, ...examples, ...examples]);
  expect(model.explain("wonderfull", 5, "good").map(({ feature }) => feature)).toEqual(["wonderfull"]);
});
