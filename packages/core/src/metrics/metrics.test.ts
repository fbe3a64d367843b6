import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { evaluateClassifier } from "./evaluate";
import { documentKey } from "./overlap";
import { scorePredictions } from "./report";

const near = (figures) =>
  Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, expect.closeTo(value, 7)]));
const averages = ([macroPrecision, macroRecall, macroF1], [microPrecision, microRecall, microF1]) =>
  near({ macroPrecision, macroRecall, macroF1, microPrecision, microRecall, microF1 });

test("the three-class textbook matrix has macro precision 0.60 and micro precision 0.73", () => {
  const matrix = [
    [8, 10, 1],
    [5, 60, 50],
    [3, 30, 200],
  ];
  const pairs = matrix.flatMap((row, system) =>
    row.flatMap((count, gold) => Array(count).fill(["abc"[gold], "abc"[system]])),
  );
  const report = scorePredictions(
    pairs.map(([gold]) => gold),
    pairs.map(([, system]) => system),
  );
  expect([report.macroPrecision.toFixed(2), report.microPrecision.toFixed(2)]).toEqual(["0.60", "0.73"]);
  expect(report.confusion).toMatchObject({ rows: { axis: "predicted" }, columns: { axis: "gold" }, matrix });
  expect(report.confusion.mistakes[0]).toEqual({ gold: "c", predicted: "b", count: 50 });
  expect(report.baseline).toEqual({ labels: ["c"], accuracy: 251 / 367 });
});

test("macro F1 covers the labels met, and any declared", () => {
  const score = (labels?) => scorePredictions([..."aabc"], [..."aacb"], { labels });
  expect(score().classes.map(({ f1 }) => f1)).toEqual([1, 0, 0]);
  expect(score()).toMatchObject({ accuracy: 0.5, microF1: 0.5, macroF1: 1 / 3, examples: 4, logLoss: null });
  expect(score(["d"]).macroF1).toBe(0.25);
});

describe("scores match scikit-learn's", () => {
  const table = [
    [0.7, 0.2, 0.1],
    [0.3, 0.45, 0.25],
    [0.1, 0.8, 0.1],
    [0.5, 0.4, 0.1],
    [0.2, 0.2, 0.6],
    [1, 0, 0],
    [0.25, 0.35, 0.4],
    [0.9, 0.05, 0.05],
    [0.1, 0.3, 0.6],
  ];
  const model = (multiLabel, thresholds) => ({
    labels: [..."abc"],
    rule: { multiLabel, thresholds },
    probabilities: (row) => table[row],
  });
  const examples = [..."aabbccbac"].map((label, row) => ({ text: String(row), label }));

  test("with one label", async () => {
    const report = await evaluateClassifier(model(false, [0, 0, 0]), examples);
    expect(report).toMatchObject({
      ...averages([5 / 9, 5 / 9, 0.546031746], [5 / 9, 5 / 9, 5 / 9]),
      ...near({ accuracy: 5 / 9, logLoss: 4.546729923, coverage: 1 }),
      accuracyInterval: [expect.closeTo(0.266651293, 7), expect.closeTo(0.811221479, 7)],
      classes: [
        near({ precision: 0.5, recall: 2 / 3, f1: 0.57142857, support: 3 }),
        near({ precision: 0.5, recall: 1 / 3, f1: 0.4, support: 3 }),
        near({ precision: 2 / 3, recall: 2 / 3, f1: 2 / 3, support: 3 }),
      ],
      confusion: {
        matrix: [
          [2, 1, 1],
          [1, 1, 0],
          [0, 1, 2],
        ],
      },
    });
  });

  test("when the model abstains", async () => {
    const report = await evaluateClassifier(model(false, [0.55, 0.55, 0.55]), examples);
    expect(report).toMatchObject({
      ...averages([0.888888889, 5 / 9, 0.655555556], [5 / 6, 5 / 9, 2 / 3]),
      ...near({ accuracy: 5 / 9, coverage: 6 / 9, answeredPrecision: 5 / 6 }),
    });
    expect(report.confusion.rows.labels).toEqual(["a", "b", "c", null]);
    expect(report.confusion.matrix[3]).toEqual([1, 2, 0]);
  });

  test("with several labels", async () => {
    const gold = ["a", "ab", "b", "", "bcb", "ac", "", "a", "a"];
    const data = gold.map((labels, row) => ({ text: String(row), labels: [...labels] }));
    expect(await evaluateClassifier(model(true, [0.5, 0.3, 0.6]), data)).toMatchObject({
      ...averages([0.55, 0.588888889, 0.555555556], [0.545454545, 0.6, 0.571428571]),
      ...near({ accuracy: 1 / 3, logLoss: 1.782162535 }),
      baseline: { labels: ["a"], accuracy: 1 / 3 },
      confusion: undefined,
    });
  });
});

test("every cell of the matrix counts its pairs, whatever the labels are called", () => {
  const label = fc.constantFrom("__proto__", "constructor", "toString", "null", "", "é");
  fc.assert(
    fc.property(fc.array(fc.tuple(label, fc.option(label)), { minLength: 1 }), (pairs) => {
      const { confusion, accuracy } = scorePredictions(
        pairs.map(([gold]) => gold),
        pairs.map(([, given]) => given),
      );
      const count = (gold, given) => pairs.filter((pair) => pair[0] === gold && pair[1] === given).length;
      expect(confusion.matrix).toEqual(
        confusion.rows.labels.map((given) => confusion.columns.labels.map((gold) => count(gold, given))),
      );
      expect(accuracy).toBe(pairs.filter(([gold, given]) => gold === given).length / pairs.length);
    }),
  );
});

test("with 20,000 labels only the cells that occur are kept", () => {
  const gold = Array.from({ length: 20_000 }, (_, label) => String(label));
  const { confusion } = scorePredictions(gold, gold.with(7, "8"));
  expect(confusion).toMatchObject({ matrix: undefined, mistakes: [{ gold: "7", predicted: "8", count: 1 }] });
});

const alwaysSpam = {
  labels: ["ham", "spam"],
  rule: { multiLabel: false, thresholds: [0, 0] },
  probabilities: () => [0.5 - 1e-9, 0.5],
};
const labelled = (...labels) => labels.map((label) => ({ text: "", label }));

test("evaluation matches labels across case, and counts unknown ones as mistakes", async () => {
  const scores = await evaluateClassifier(alwaysSpam, labelled("SPAM", "spam", "ham", "eggs"));
  expect(scores).toMatchObject({ accuracy: 0.5, unknownLabels: ["eggs"], ...near({ logLoss: Math.LN2 }) });
  expect(scores.classes.at(-1)).toEqual({ label: "spam", precision: 0.5, recall: 1, f1: 2 / 3, support: 2 });
});

test("data that cannot be scored is refused", async () => {
  await expect(evaluateClassifier(alwaysSpam, labelled("0", "1"))).rejects.toThrow("are none of the model's");
  await expect(evaluateClassifier(alwaysSpam, [])).rejects.toThrow("no examples");
  await expect(evaluateClassifier(alwaysSpam, [{ text: "", labels: ["ham", "spam"] }])).rejects.toThrow(
    "gives one label",
  );
  expect(() => scorePredictions(["a"], [])).toThrow("1 true answers but 0 predictions");
  expect(() => scorePredictions([1], ["1"])).toThrow("not a string");
});

test("test examples in the training data are counted, and scored apart", async () => {
  const train = [{ text: "Win a  CAFÉ", label: "spam" }];
  const data = [
    { text: " win\ta cafe\u0301\n", label: "spam" },
    { text: "win a cake", label: "ham" },
  ];
  expect(await evaluateClassifier(alwaysSpam, data, { train })).toMatchObject({
    accuracy: 0.5,
    overlap: { count: 1, samples: [data[0].text], without: { accuracy: 0, examples: 1 } },
  });
  expect((await evaluateClassifier(alwaysSpam, train, { train })).overlap.without).toBeNull();
});

test("documents of several fields are copies only if every field is", () => {
  expect(documentKey({ a: "X", b: [1, 2] })).toBe(documentKey({ b: Float32Array.of(1, 2), a: "x" }));
  expect(documentKey({ a: "x y", b: "" })).not.toBe(documentKey({ a: "x", b: "y" }));
  expect(documentKey([1, 2])).not.toBe(documentKey("1,2"));
});
