import fc from "fast-check";
import { expect, test } from "vitest";
import { FeatureLearner } from "./learning/feature-learner";

function learn(texts, options) {
  const learner = new FeatureLearner(options);
  for (const text of texts) learner.add(text);
  return learner.finish();
}

function named(featurizer, { rowStarts, columns, values }, row = 0) {
  const entries = [...columns.keys()].slice(rowStarts[row], rowStarts[row + 1]);
  return Object.fromEntries(entries.map((entry) => [featurizer.nameOf(columns[entry]), values[entry]]));
}

test("TF-IDF matches scikit-learn's", () => {
  const { featurizer } = learn(["tea milk", "tea"], { order: 1 });
  expect(named(featurizer, featurizer.transform("cocoa"))).toEqual({});
  expect(named(featurizer, featurizer.transform("tea milk"))).toEqual({
    milk: expect.closeTo(0.814802, 6),
    tea: expect.closeTo(0.579739, 6),
  });
});

test("counts match brute force at any order and minimum count, in training and after", () => {
  const text = fc.array(fc.constantFrom(..."abcde"), { maxLength: 12 });
  fc.assert(
    fc.property(
      fc.array(text, { minLength: 1 }),
      fc.integer({ min: 1, max: 4 }),
      fc.integer({ min: 1, max: 3 }),
      (texts, order, minCount) => {
        const ngrams = texts.map((words) =>
          words.flatMap((_, start) =>
            words
              .slice(start, start + order)
              .map((_, last) => words.slice(start, start + last + 1).join(" ")),
          ),
        );
        const { featurizer, matrix } = learn(
          texts.map((words) => words.join(" ")),
          { order, minCount, weighting: "count" },
        );
        texts.forEach((words, row) => {
          const expected = {};
          for (const ngram of ngrams[row]) {
            if (ngrams.filter((others) => others.includes(ngram)).length >= minCount)
              expected[ngram] = (expected[ngram] ?? 0) + 1;
          }
          expect(named(featurizer, matrix, row)).toEqual(expected);
          expect(named(featurizer, featurizer.transform(words.join(" ")))).toEqual(expected);
        });
      },
    ),
  );
});

test("a cap keeps the commonest n-grams, and no trace of the other words", () => {
  const { featurizer } = learn(["secret green tea", "green tea"], { maxFeatures: 3 });
  expect([0, 1, 2].map((feature) => featurizer.nameOf(feature))).toEqual(["green", "tea", "green tea"]);
  expect(Buffer.from(featurizer.toSaved().arrays["words.bytes"]).toString()).toBe("greentea");
});
