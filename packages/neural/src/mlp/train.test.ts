import { compressClassifier, decodeClassifier, importWord2vec } from "@woodchuck/classic";
import { encodeModel, encodeUtf8, evaluateClassifier, Random, TrainingError } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { expect, test } from "vitest";
import { dataPath, hasData } from "#testing";
import { implementations, relativeError } from "../../test/backends";
import { activations } from "../ops/dense-ops";
import { optimizerNames } from "../optimizers/rules";
import { trainMlp } from "./train";

const small = { order: 1, chars: 0, dim: 12, units: 16, featureDropout: 0, dropout: 0 };

/** Each text has one of two first words and one of two second words, among some that say nothing. */
function examples(count, labelOf, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const [first, second] = [random.below(2), random.below(2)];
    const words = [
      ["tea", "coffee"][first],
      ["hot", "cold"][second],
      `n${random.below(20)}`,
      `m${random.below(20)}`,
    ];
    const label = labelOf(first, second);
    return { text: words.join(" "), ...(Array.isArray(label) ? { labels: label } : { label }) };
  });
}

const exclusiveOr = (first, second) => (first === second ? "same" : "other");
const pair = (first, second) => `${first}${second}`;
const accuracy = async (model, data) => (await evaluateClassifier(model, data)).accuracy;

test.each(activations)("%s learns exclusive or, which no linear model can", async (activation) => {
  const model = await trainMlp(examples(1000, exclusiveOr), { ...small, activation, epochs: 100 });
  expect(await accuracy(model, examples(200, exclusiveOr, 2))).toBeGreaterThan(0.97);
});

test.each(optimizerNames)("%s trains two layers with dropout at its default rate", async (optimizer) => {
  const model = await trainMlp(examples(600, pair), {
    ...small,
    optimizer,
    layers: 2,
    dropout: 0.1,
    featureDropout: 0.1,
  });
  expect(await accuracy(model, examples(200, pair, 2))).toBeGreaterThan(0.97);
});

test.each(activations)("with %s, the model scores as the network did in training", async (activation) => {
  const dev = examples(400, pair, 2).map(({ text, label }) => ({ text: `${text} n1 m2`, label }));
  let devLoss;
  const onProgress = (event) => (devLoss = event.devLoss ?? devLoss);
  const model = await trainMlp(examples(200, pair), {
    ...small,
    activation,
    layers: 2,
    dropout: 0.3,
    epochs: 2,
    dev,
    onProgress,
  });
  const losses = dev.map(({ text, label }) => -Math.log(model.classify(text).probabilities[label]));
  expect(losses.reduce((sum, loss) => sum + loss) / dev.length).toBeCloseTo(devLoss, 4);
});

test("a step of gradient descent follows finite differences of the model's loss", async () => {
  const data = examples(8, pair);
  const after = (learningRate) =>
    trainMlp(data, { ...small, layers: 2, activation: "tanh", optimizer: "sgd", epochs: 1, learningRate });
  const [start, moved] = [await after(1e-9), await after(0.1)];
  const loss = () =>
    data.reduce((sum, { text, label }) => sum - Math.log(start.classify(text).probabilities[label]), 0) / 8;
  const arraysOf = ({ parts: [part] }) =>
    [part, ...part.head.layers].flatMap(({ weights, bias }) => [weights, bias]);
  arraysOf(start).forEach((values, index) => {
    const slopes = values.slice(0, 24).map((value, at) => {
      const [above, below] = [1e-3, -1e-3].map((by) => ((values[at] = value + by), loss()));
      values[at] = value;
      return (above - below) / 2e-3;
    });
    // The layers' rate is 0.3 of the embeddings'.
    const steps = slopes.map((_, at) => (values[at] - arraysOf(moved)[index][at]) / (index < 2 ? 0.1 : 0.03));
    expect(relativeError(steps, slopes)).toBeLessThan(0.01);
  });
});

for (const { name, present, options } of implementations.slice(1)) {
  test.skipIf(!present)(`${name} trains the same model as the kernels`, async () => {
    const train = (backend) =>
      trainMlp(examples(128, pair), { ...small, dropout: 0.2, featureDropout: 0.2, epochs: 2, ...backend });
    const [actual, expected] = [await train(options), await train({ backend: "wasm" })];
    expect(relativeError(actual.scores("hot tea n1"), expected.scores("hot tea n1"))).toBeLessThan(1e-3);
  });
}

test("it explains itself, and survives saving and compression", async () => {
  const model = await trainMlp(
    examples(600, (first) => ["tea", "coffee"][first]),
    small,
  );
  const loaded = decodeClassifier(encodeModel(model));
  expect(loaded.classify("cold coffee n3")).toEqual(model.classify("cold coffee n3"));
  expect(loaded.explain("cold coffee n3")[0].feature).toBe("coffee");
  const compressed = decodeClassifier(encodeModel(compressClassifier(model, { maxFeatures: 4 })));
  expect(["hot tea", "hot coffee"].map((text) => compressed.classify(text).label)).toEqual(["tea", "coffee"]);
  expect(model.probabilities("").every(Number.isFinite)).toBe(true);
});

test("it gives several labels to a text", async () => {
  const labelsOf = (first, second) => [...(first ? ["coffee"] : []), ...(second ? ["cold"] : [])];
  const model = await trainMlp(examples(600, labelsOf), small);
  expect(
    ["coffee cold n1 m1", "tea cold n1 m1", "tea hot n1 m1"].map((text) =>
      model.classify(text).labels.toSorted(),
    ),
  ).toEqual([["coffee", "cold"], ["cold"], []]);
});

test("class weights settle a tie, and `precision` abstains from it", async () => {
  const random = new Random(3);
  const data = examples(1000, (first, second) => (first ? ["a", "b"][random.below(2)] : ["a", "b"][second]));
  const weighted = await trainMlp(data, { ...small, classWeights: "b=9", epochs: 5 });
  expect(weighted.classify("coffee hot n1 m1").probabilities.b).toBeGreaterThan(0.75);
  const careful = await trainMlp(data, { ...small, precision: 0.95 });
  expect(["coffee hot n1 m1", "tea cold n1 m1"].map((text) => careful.classify(text).labels)).toEqual([
    [],
    ["b"],
  ]);
});

test("words start from their vectors, at one scale", async () => {
  const vectors = await importWord2vec([encodeUtf8("3 2\ntea 30 40\ncoffee 0 -50\njuice 1 1\n")]);
  const options = { order: 1, vectors, epochs: 1, learningRate: 1e-9 };
  const model = await trainMlp(examples(50, pair), options);
  const rowOf = (word) => {
    const feature = Array.from({ length: model.featureCount }, (_, id) =>
      model.featurizer.nameOf(id),
    ).indexOf(word);
    return [...model.parts[0].weights.subarray(2 * feature, 2 * feature + 2)];
  };
  expect(["tea", "coffee", "hot"].flatMap(rowOf)).toEqual(
    [1.2, 1.6, 0, -2, 0, 0].map((value) => expect.closeTo(value, 4)),
  );
  expect(decodeClassifier(encodeModel(model)).provenance.options.dim).toBe(2);
  await expect(trainMlp(examples(50, pair), { ...options, dim: 3 })).rejects.toThrow("leave `dim` out");
  await expect(trainMlp(examples(50, pair), { ...options, hashBits: 8 })).rejects.toThrow(
    "vocabulary of words",
  );
});

test("a loss that turns NaN stops the run with advice", async () => {
  const run = trainMlp(examples(600, pair), {
    ...small,
    activation: "relu",
    optimizer: "sgd",
    learningRate: 1e6,
  });
  await expect(run).rejects.toThrow(TrainingError);
  await expect(run).rejects.toThrow("lower `learningRate`");
});

test.each([{}, { patience: 1, dev: examples(50, pair, 2) }])(
  "a run that ends far worse than guessing stops with advice (%#)",
  async (stopping) => {
    const run = trainMlp(examples(200, pair), { epochs: 2, learningRate: 1000, ...stopping });
    await expect(run).rejects.toThrow("far worse than guessing; lower `learningRate`");
  },
);

test.skipIf(!hasData("banking77"))("its defaults reach 88% on Banking77", async () => {
  const model = await trainMlp(readExamples(dataPath("banking77/train.csv")));
  expect(await accuracy(model, readExamples(dataPath("banking77/test.csv")))).toBeGreaterThan(0.88);
});
