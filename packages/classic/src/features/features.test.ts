import { dataPath, hasData } from "#testing";
import { SparseMatrixBuilder, WoodchuckError } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { extracted, featuresOf, fileOf, learn, named, reloaded } from "../../test/features";
import { Featurizer } from "./featurizer";

const words = fc.array(fc.constantFrom("a", "b", "__proto__", "𠮷x", "longer", "longest", "not", "!"), {
  maxLength: 10,
});
const texts = fc.array(words, { minLength: 1, maxLength: 6 });
const everything = {
  order: 3,
  chars: 3,
  pairs: true,
  negation: true,
  shapes: true,
  lexicon: { x: ["a b", "b"] },
};
const join = (tokens) => tokens.join(" ");

function bruteForce(tokens, { order, pairWindow }) {
  const prefix = (token) => [...token].slice(0, 5).join("");
  return tokens.flatMap((token, start) => [
    ...tokens.slice(start, start + order).map((_, last) => join(tokens.slice(start, start + last + 1))),
    ...tokens
      .slice(start + 1, start + 1 + pairWindow)
      .filter((other) => ![token, other].includes("!") && prefix(other) !== prefix(token))
      .map((other) => `pair(${[token, other].map(prefix).sort().join(", ")})`),
  ]);
}

test("n-grams and pairs match brute force at any minimum count, in training and after loading", () => {
  const small = fc.integer({ min: 1, max: 4 });
  fc.assert(
    fc.property(texts, fc.record({ order: small, minCount: small, pairWindow: small }), (texts, options) => {
      const all = texts.map((tokens) => bruteForce(tokens, options));
      const { featurizer, matrix } = learn(texts.map(join), {
        ...options,
        pairs: true,
        tokenizer: "whitespace",
      });
      const loaded = reloaded(featurizer);
      all.forEach((own, row) => {
        const expected = Object.fromEntries(
          own
            .filter((name) => all.filter((others) => others.includes(name)).length >= options.minCount)
            .map((name) => [name, own.filter((other) => other === name).length]),
        );
        expect(named(featurizer, matrix, row)).toEqual(expected);
        expect(featuresOf(loaded, join(texts[row]))).toEqual(expected);
      });
    }),
  );
});

// CountVectorizer(analyzer="char_wb") of scikit-learn 1.9. Each n-gram is listed as often as it counts.
test.each([
  [
    "a tea go🚲 tea",
    { chars: 5 },
    "␣a ␣a␣ ␣g ␣go ␣go🚲 ␣go🚲␣ ␣t ␣t ␣te ␣te ␣tea ␣tea ␣tea␣ ␣tea␣ a␣ a␣ a␣ ea ea ea␣ ea␣ go go🚲 go🚲␣ o🚲 o🚲␣ te te tea tea tea␣ tea␣ 🚲␣",
  ],
  ["a 𠮷田 banana", { minChars: 4, chars: 4 }, "␣a␣ ␣ban ␣𠮷田␣ ana␣ anan bana nana"],
])("character n-grams of %s match scikit-learn's", (text, options, listed) => {
  const expected = {};
  for (const run of listed.split(" ")) expected[`chars(${run})`] = (expected[`chars(${run})`] ?? 0) + 1;
  expect(extracted(text, { ...options, order: 0, tokenizer: "whitespace" })).toEqual(expected);
});

// The features, the entries, and the sums of the counts and of their squares, from CountVectorizer.
test.runIf(hasData()).each([
  [{ order: 0, chars: 5 }, [20_340, 1_521_032, 1_712_025, 2_267_851]],
  [{ order: 3 }, [77_919, 320_852, 328_581, 346_865]],
  [{ order: 3, minCount: 3 }, [14_631, 247_763, 255_451, 273_653]],
])("Banking77's counts with %j match scikit-learn's", async (options, expected) => {
  const documents = [];
  for await (const { text } of readExamples(dataPath("banking77/train.csv"))) documents.push(text);
  const plain = { tokenizer: "whitespace", redact: false, straightenQuotes: false, normalize: "none" };
  const { featurizer, matrix } = learn(documents, { ...plain, ...options });
  const counts = matrix.values.subarray(0, matrix.entryCount);
  const sumOfPowers = (power) => counts.reduce((sum, count) => sum + count ** power, 0);
  expect([featurizer.size, counts.length, sumOfPowers(1), sumOfPowers(2)]).toEqual(expected);
});

test("with any settings, blocks tile the ids, and a loaded model gives the rows of training", () => {
  const extras = fc.constantFrom(
    {},
    { hashBits: 4 },
    { rareClass: true },
    { maxFeatures: 20 },
    { stemmer: "porter" },
  );
  fc.assert(
    fc.property(texts, extras, fc.boolean(), (texts, extra, negation) => {
      const documents = texts.map((tokens) => ({
        subject: join(tokens),
        size: [1, 0],
        body: join(tokens.slice(2)),
      }));
      const { featurizer, matrix } = learn(documents, { ...everything, ...extra, negation });
      const { blocks, size } = featurizer;
      expect([...blocks.map(({ start }) => start), size]).toEqual([0, ...blocks.map(({ end }) => end)]);
      const [loaded, again] = [reloaded(featurizer), new SparseMatrixBuilder()];
      documents.forEach((document, row) => {
        const columns = [...matrix.columns.subarray(matrix.rowStarts[row], matrix.rowStarts[row + 1])];
        const order = columns.map((column) => blocks.findIndex(({ end }) => column < end));
        expect(order).toEqual(order.toSorted((a, b) => a - b));
        expect(new Set(columns).size).toBe(columns.length);
        expect(named(loaded, loaded.count(document, again), row)).toEqual(named(featurizer, matrix, row));
      });
    }),
  );
});

test("selecting keeps the marked features with their counts", () => {
  const marks = fc.array(fc.boolean(), { minLength: 1 });
  fc.assert(
    fc.property(texts, marks, fc.constantFrom({}, { hashBits: 6 }), (texts, marks, extra) => {
      const { featurizer: whole } = learn(texts.map(join), { ...everything, ...extra });
      const keep = Uint8Array.from({ length: whole.size }, (_, id) => Number(marks[id % marks.length]));
      const { featurizer, oldIds } = whole.select(keep);
      expect(oldIds.filter((id) => keep[id]).length).toBe(keep.filter(Boolean).length);
      const entries = (from, text) => {
        const { columns, values, entryCount } = from.count(text, new SparseMatrixBuilder());
        return Array.from(columns.subarray(0, entryCount), (id, at) => [id, values[at]]);
      };
      for (const text of texts.map(join)) {
        expect(entries(reloaded(featurizer), text).map(([id, count]) => [oldIds[id], count])).toEqual(
          entries(whole, text).filter(([id]) => oldIds.includes(id)),
        );
      }
    }),
  );
});

test("a cap keeps the commonest n-grams, and no trace of the other words", () => {
  const { featurizer } = learn(["secret green tea", "green tea"], { maxFeatures: 3 });
  expect([0, 1, 2].map((feature) => featurizer.nameOf(feature))).toEqual(["green", "tea", "green tea"]);
  expect(Buffer.from(fileOf(featurizer)).includes("secret")).toBe(false);
});

test("hashing stores no words, and still names the features of a text", () => {
  const [text, options] = ["secret green tea is not green", { ...everything, lexicon: undefined }];
  const { featurizer } = learn([text], { ...options, hashBits: 20 });
  expect(Buffer.from(fileOf(featurizer)).includes("green")).toBe(false);
  expect(featuresOf(reloaded(featurizer), text)).toEqual(extracted(text, options));
  expect(featurizer.nameOf(0)).toBe("words(#0)");
  expect(learn([text], { order: 1, hashBits: 1 }).featurizer.size).toBe(2);
});

test("a negation reaches to the next punctuation", () => {
  const marked = (text, options = {}) =>
    join(Object.keys(extracted(text, { order: 1, negation: true, ...options })));
  expect(marked("Didn’t like this movie, but I")).toBe("didn't NOT_like NOT_this NOT_movie , but i");
  expect(marked("not bad. Nicht gut", { negators: "kein, Nicht" })).toBe("not bad . nicht NOT_gut");
});

test("rare and unseen words share a feature", () => {
  const { featurizer } = learn(["green tea", "black tea"], { rareClass: true });
  expect(featuresOf(reloaded(featurizer), "mint tea")).toEqual({ _rare_: 1, tea: 1, "_rare_ tea": 1 });
});

test("a lexicon counts each category's matches, the longest where they nest", () => {
  const lexicon = { city: ["New York", "york", "new york city"], good: ["new", "well-made"] };
  expect(extracted("NEW YORK City, York. Not well-made", { order: 0, lexicon, negation: true })).toEqual({
    "lexicon(city)": 2,
    "lexicon(good)": 1,
    "lexicon(NOT_good)": 1,
  });
});

test("shapes see the case that lower-casing removes", () => {
  expect(extracted("FREE Éclair 2027 now!", { order: 0, shapes: true })).toEqual(
    Object.fromEntries(["XX", "Xxx", "dd", "xx", "!", "4-7 tokens"].map((shape) => [`shape(${shape})`, 1])),
  );
});

test("counts stay the same after so many new words that the caches start afresh", () => {
  const text = "a b is not longer";
  const { featurizer } = learn([text], { ...everything, minChars: 3 });
  const before = featuresOf(featurizer, text);
  const flood = Array.from({ length: 5000 }, (_, at) => at.toString(36).padEnd(1000, "_"));
  featurizer.count(join(flood), new SparseMatrixBuilder());
  expect(featuresOf(featurizer, text)).toEqual(before);
});

test("damaged features are refused, or else stay within their ids", () => {
  const text = "a b is not longer a b";
  const saves = [{}, { hashBits: 8 }].map((extra) =>
    learn([text], { ...everything, ...extra }).featurizer.toSaved(),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...saves),
      fc.nat(),
      fc.nat(),
      fc.nat(255),
      ({ settings, arrays }, pick, at, byte) => {
        const name = Object.keys(arrays)[pick % Object.keys(arrays).length];
        const changed = arrays[name].with(at % arrays[name].length, byte);
        let loaded;
        try {
          loaded = Featurizer.fromSaved({ settings, arrays: { ...arrays, [name]: changed } });
        } catch (error) {
          expect(error).toBeInstanceOf(WoodchuckError);
          return;
        }
        const { columns, entryCount } = loaded.count(text, new SparseMatrixBuilder());
        expect(
          columns.subarray(0, entryCount).every((id) => id < loaded.size && loaded.nameOf(id) !== undefined),
        ).toBe(true);
      },
    ),
    { numRuns: 500 },
  );
});

test.each([
  [{ order: 0 }, /no other features/],
  [{ chars: 2, minChars: 3 }, /`minChars`/],
  [{ hashBits: 8, rareClass: true }, /give one of them/],
  [{ lexicon: ["word"] }, /`lexicon` must be an object/],
])("%j is refused", (options, message) => {
  expect(() => learn(["a"], options)).toThrow(message);
});
