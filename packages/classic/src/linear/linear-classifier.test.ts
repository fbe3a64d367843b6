import { encodeModel, evaluateClassifier } from "@woodchuck/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { labelled, topics, withNotes } from "../../test/examples";
import { trainAuto } from "../auto/train";
import { decodeClassifier } from "./loaders";
import { trainNaiveBayes } from "../naive-bayes/train";
import { trainPerceptron } from "../perceptron/train";
import { trainSvm } from "../svm/train";
import { compressClassifier } from "./compress";

const TEST = topics(2000, { seed: 2 });
const reloaded = (model) => decodeClassifier(encodeModel(model));

describe.each(Object.entries({ trainNaiveBayes, trainPerceptron, trainSvm, trainAuto }))("%s", (_, train) => {
  test("learns, with probabilities that mean what they say, and loads unchanged", async () => {
    const model = await train(topics(800));
    const { accuracy } = await evaluateClassifier(model, TEST);
    expect(accuracy).toBeGreaterThan(0.77);
    const confidence =
      TEST.reduce((sum, { text }) => sum + model.classify(text).probability, 0) / TEST.length;
    expect(Math.abs(confidence - accuracy)).toBeLessThan(0.05);
    const loaded = reloaded(model);
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), (noise) => {
        const probabilities = loaded.probabilities(`arta ${noise}`);
        expect(probabilities).toEqual(model.probabilities(`arta ${noise}`));
        expect(probabilities.reduce((sum, probability) => sum + probability)).toBeCloseTo(1, 9);
      }),
    );
    expect(
      model
        .explain("seaa seab w1")
        .map(({ feature }) => feature)
        .join(),
    ).toMatch(/sea/);
  });

  test("learns several labels, or none", async () => {
    const model = reloaded(await train(topics(600, { multiLabel: true })));
    expect(
      (await evaluateClassifier(model, topics(1000, { multiLabel: true, seed: 2 }))).macroF1,
    ).toBeGreaterThan(0.75);
    expect([...model.classify("arta w1 artb w2 seac w3 sead w4").labels].sort()).toEqual(["art", "sea"]);
    expect(model.classify("")).toMatchObject({ label: null, labels: [] });
  });

  test("abstains to reach a precision on new examples", async () => {
    const model = reloaded(await train(topics(600), { precision: 0.95, dev: topics(1500, { seed: 3 }) }));
    const answered = TEST.map(({ text, label }) => [model.classify(text).label, label]).filter(
      ([given]) => given,
    );
    expect(answered.filter(([given, label]) => given === label).length / answered.length).toBeGreaterThan(
      0.935,
    );
    expect(answered.length).toBeGreaterThan(600);
    expect(answered.length).toBeLessThan(1900);
  });

  test("class weights raise a rare label's recall", async () => {
    const [examples, rest] = [1, 2].map((seed) => topics(600, { seed, odds: [1, 8, 8] }));
    const recall = async (classWeights) =>
      (await evaluateClassifier(await train(examples, { classWeights }), rest)).classes[0].recall;
    // A perceptron's weights change only the size of its steps.
    expect(await recall("art=30")).toBeGreaterThan(
      (await recall(undefined)) - (train === trainPerceptron ? 0.1 : 0),
    );
  });

  test("a seed fixes the result, and a signal stops it", async () => {
    const [first, second] = [await train(topics(60)), await train(topics(60))];
    expect(Buffer.compare(encodeModel(first), encodeModel(second))).toBe(0);
    await expect(train(topics(60), { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
  });

  test("words and labels that are special to JavaScript are ordinary", async () => {
    const names = ["__proto__", "constructor", "toString"];
    const model = reloaded(
      await train(labelled(...names.map((name) => [name, name])), { tokenizer: "whitespace" }),
    );
    expect(names.map((name) => model.classify(name).label)).toEqual(names);
    expect(Object.keys(model.classify("").probabilities)).toEqual(names);
  });

  test("a compressed copy is smaller, nearly as good, and loads unchanged", async () => {
    const model = await train(topics(600));
    const small = compressClassifier(model, { maxFeatures: 100 });
    expect(encodeModel(small).length).toBeLessThan(0.8 * encodeModel(model).length);
    const [before, after] = await Promise.all(
      [model, small].map((either) => evaluateClassifier(either, TEST)),
    );
    expect(after.accuracy).toBeGreaterThan(before.accuracy - 0.03);
    expect(reloaded(small).probabilities("arta w1 lawb")).toEqual(small.probabilities("arta w1 lawb"));
  });
});

test("auto records what it tried, and leaves alone the options that it is given", async () => {
  const { model, notes } = await withNotes((onProgress) => trainAuto(topics(200), { chars: 0, onProgress }));
  expect(notes).toMatch(/with negation=true[^]*nb alpha=0.01[^]*chosen: /);
  expect(notes).not.toContain("with chars");
  const long = await trainAuto(topics(100), { search: "long" });
  expect(long.provenance.training.attempts.length).toBeGreaterThan(
    2 * model.provenance.training.attempts.length,
  );
});

test.each([
  [[], {}, "no labelled examples"],
  [labelled(["a", "x"], ["b", "x"]), {}, "needs two or more"],
  [topics(20), { classWeights: "spam=2" }, 'names "spam"'],
  [topics(20), { classWeights: "art=-1" }, "positive weights"],
  [topics(20), { dev: labelled(["a", "other"]) }, "no dev example"],
  [topics(20), { dev: topics(20, { multiLabel: true }) }, "several labels or none"],
])("bad input %#: a clear error", async (examples, options, message) => {
  for (const train of [trainSvm, trainAuto]) await expect(train(examples, options)).rejects.toThrow(message);
});

test("copies of a text never vouch for each other, in folds or in the dev set", async () => {
  const examples = topics(1500);
  const thresholdOf = async (data, dev?) =>
    (await trainSvm(data, { precision: 0.95, dev })).rule.thresholds[0];
  expect(await thresholdOf([...examples, ...examples])).toBeGreaterThan(0.7);
  expect(await thresholdOf(examples, examples)).toBe(await thresholdOf(examples));
});

test("a label with one example is not given to every text", async () => {
  const model = await trainSvm([...topics(500, { multiLabel: true }), { text: "w1 w2", labels: ["rare"] }]);
  expect(TEST.filter(({ text }) => model.classify(text).labels.includes("rare")).length).toBeLessThan(5);
});

test("measurements far from zero are learned, saved and compressed", async () => {
  const examples = Array.from({ length: 60 }, (_, at) => ({
    text: [1990 + at, 1e-4 * (at % 7)],
    label: at < 30 ? "old" : "new",
  }));
  const model = reloaded(compressClassifier(await trainSvm(examples)));
  expect((await evaluateClassifier(model, examples)).accuracy).toBeGreaterThan(0.95);
});
