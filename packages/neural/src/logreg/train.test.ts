import { decodeClassifier } from "@woodchuck/classic";
import { DataError, encodeModel, evaluateClassifier, Random } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { expect, test } from "vitest";
import { dataPath, hasData } from "#testing";
import { optimizerNames } from "../optimizers/rules";
import { trainLogisticRegression } from "./train";

/** Sorted by label. Each text has two telling words among six that say nothing. */
function examples(count, classCount, seed = 1, mislabelled = 0) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const label = Math.floor((index * classCount) / count);
    const topic = random.float() < mislabelled ? random.below(classCount) : label;
    const words = Array.from({ length: 8 }, (_, position) =>
      position < 2 ? `c${topic}x${random.below(5)}` : `n${random.below(60)}`,
    );
    return { text: random.shuffle(words).join(" "), label: `class ${label}` };
  });
}

const accuracy = async (model, data) => (await evaluateClassifier(model, data)).accuracy;

for (const batchSize of [0, 1, 64]) {
  test.each(optimizerNames)(`%s learns with batch size ${batchSize}`, async (optimizer) => {
    for (const classCount of [2, 5]) {
      const model = await trainLogisticRegression(examples(600, classCount), {
        optimizer,
        batchSize,
        order: 1,
      });
      expect(await accuracy(model, examples(200, classCount, 2))).toBeGreaterThan(0.97);
    }
  });
}

test.each([0, 16])("with batch size %i it reaches the minimum that scikit-learn finds", async (batchSize) => {
  // CountVectorizer and LogisticRegression(C=2, tol=1e-10), on these four texts. Eight copies need eight times the penalty.
  const data = [
    ["tea tea milk", "a"],
    ["tea sugar", "a"],
    ["milk sugar sugar", "b"],
    ["milk", "b"],
  ].map(([text, label]) => ({ text, label }));
  const options = { order: 1, weighting: "count", l2: 0.5 * 8, epochs: 3000, batchSize, learningRate: 0.1 };
  const model = await trainLogisticRegression(Array(8).fill(data).flat(), options);
  expect(data.map(({ text }) => model.classify(text).probabilities.b)).toEqual(
    [0.1651, 0.3166, 0.7939, 0.7244].map((value) => expect.closeTo(value, 2)),
  );
});

test("L1 gives exact zeros, and keeps the telling words", async () => {
  const model = await trainLogisticRegression(examples(1000, 2), { l1: 1 });
  const { weights } = model.parts[0];
  expect(weights.filter((weight) => weight === 0).length / weights.length).toBeGreaterThan(0.95);
  expect(await accuracy(model, examples(200, 2, 2))).toBeGreaterThan(0.97);
});

test("with a dev set it stops early, and returns the best epoch", async () => {
  const [data, dev] = [1, 2].map((seed) => examples(1500, 3, seed, 0.4));
  const losses = [];
  const model = await trainLogisticRegression(data, {
    dev,
    l2: 0,
    onProgress: (event) => event.type === "epoch" && losses.push(event.devLoss),
  });
  const loss =
    dev.reduce((sum, { text, label }) => sum - Math.log(model.classify(text).probabilities[label]), 0) /
    dev.length;
  expect(losses.length).toBeLessThan(30);
  expect(loss).toBeCloseTo(Math.min(...losses), 4);
  expect(loss).toBeLessThan(losses.at(-1));
});

test("without a dev set it refits on every example", async () => {
  const data = Array.from({ length: 1000 }, (_, index) => ({
    text: `only${index}`,
    label: index < 500 ? "early" : "late",
  }));
  const stages = new Set();
  const model = await trainLogisticRegression(data, {
    onProgress: ({ stage }) => stage && stages.add(stage),
  });
  expect([...stages]).toEqual(["reading", "trial", "training"]);
  expect(await accuracy(model, data)).toBe(1);
});

test("it gives a text each of its labels", async () => {
  const random = new Random(3);
  const data = Array.from({ length: 400 }, () => {
    const labels = ["blue", "green", "red"].filter(() => random.float() < 0.4);
    return { text: [...labels.map((label) => `${label}ish`), `n${random.below(30)}`].join(" "), labels };
  });
  const model = await trainLogisticRegression(data, { order: 1 });
  expect(
    ["redish blueish n1", "greenish n2", "n3"].map((text) => model.classify(text).labels.toSorted()),
  ).toEqual([["blue", "red"], ["green"], []]);
});

test("balanced class weights undo a skewed prior", async () => {
  const data = Array.from({ length: 100 }, (_, index) => ({
    text: "same",
    label: index < 10 ? "rare" : "usual",
  }));
  const rare = async (options) =>
    (await trainLogisticRegression(data, options)).classify("same").probabilities.rare;
  expect(await rare({ batchSize: 0 })).toBeCloseTo(0.1, 2);
  expect(await rare({ batchSize: 0, classWeights: "balanced" })).toBeCloseTo(0.5, 2);
});

test("a seed fixes the file", async () => {
  const train = async (seed) =>
    Buffer.from(encodeModel(await trainLogisticRegression(examples(600, 3), { seed })));
  expect((await train(1)).equals(await train(1))).toBe(true);
  expect((await train(1)).equals(await train(2))).toBe(false);
});

test.each(["words", "whitespace"])(
  "with the %s tokenizer, a model holds no address or long number",
  async (tokenizer) => {
    const data = [
      { text: "write to (kim.lee@mail.example)", label: "mail" },
      { text: "ring 0171 555 0142", label: "phone" },
    ];
    const file = encodeModel(await trainLogisticRegression(data, { tokenizer }));
    const model = decodeClassifier(file);
    const strings = Object.entries(model.toSaved().arrays)
      .flatMap(([name, bytes]) => (name.endsWith(".bytes") ? Buffer.from(bytes).toString() : []))
      .join();
    expect(strings).toContain("ring");
    expect(strings).not.toMatch(/kim|lee|example|\d/);
    expect(["x@y.example", "99999999"].map((text) => model.classify(text).label)).toEqual(["mail", "phone"]);
  },
);

test.each([
  [[], "no labelled examples"],
  [[{ text: "a", label: "x" }], "two or more"],
  [
    [
      { text: "", label: "x" },
      { text: " ", label: "y" },
    ],
    "no text has any tokens",
  ],
  [[{ text: "a", label: 1 }], "a label that is a string"],
  [Array.from({ length: 30 }, (_, id) => ({ text: "a", label: `${id}` })), "a label of its own"],
])("unusable data is refused: case %#", async (data, message) => {
  await expect(trainLogisticRegression(data)).rejects.toThrow(message);
  await expect(trainLogisticRegression(data)).rejects.toThrow(DataError);
});

test.skipIf(!hasData())("on Banking77 it is within half a point of scikit-learn's 89.4%", async () => {
  const model = await trainLogisticRegression(readExamples(dataPath("banking77/train.csv")));
  expect(await accuracy(model, readExamples(dataPath("banking77/test.csv")))).toBeGreaterThan(0.889);
});
