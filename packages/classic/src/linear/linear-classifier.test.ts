import { encodeModel } from "@woodchuck/core";
import { expect, test } from "vitest";
import { FeatureLearner } from "../features/feature-learner";
import { decodeClassifier } from "../loaders";
import { LinearClassifier } from "./linear-classifier";

function classifier(labels, weights, bias) {
  const learner = new FeatureLearner({ order: 1, weighting: "count", lowercase: false });
  learner.add("Polish polish");
  const parameters = { weights: Float32Array.from(weights), bias: Float32Array.from(bias) };
  return new LinearClassifier(labels, learner.finish().featurizer, parameters, {
    kind: "test",
    options: {},
    training: {},
    datasheet: {},
  });
}

test("w = (0.5, −0.2), b = 0.1 and x = (1, 3) give probability 0.5", () => {
  const model = classifier(["no", "yes"], [0.5, -0.2], [0.1]);
  expect(model.classify("Polish polish polish polish").probabilities.yes).toBeCloseTo(0.5, 7);
  expect(model.classify("Polish")).toMatchObject({
    label: "yes",
    probability: expect.closeTo(1 / (1 + Math.exp(-0.6)), 7),
  });
  expect(model.explain("polish polish")).toEqual([{ feature: "polish", weight: expect.closeTo(0.4, 6) }]);
});

test("the softmax survives large scores", () => {
  const model = classifier(["a", "b", "c"], [1, 1, 0, 0, 0, 0], [0, Math.log(3), 0]);
  expect([...model.probabilities("Polish ".repeat(5000))]).toEqual([
    expect.closeTo(0.25, 6),
    expect.closeTo(0.75, 6),
    0,
  ]);
});

test("a saved model keeps its case, and labels that are special to JavaScript", () => {
  const labels = ["__proto__", "constructor", "toString"];
  const model = classifier(labels, [2, 0, 0, 0, 2, 0], [0, 0, 0]);
  const loaded = decodeClassifier(encodeModel(model));
  expect(["Polish", "polish"].map((text) => loaded.classify(text).label)).toEqual(labels.slice(0, 2));
  expect(Object.keys(loaded.classify("").probabilities)).toEqual(labels);
  expect(loaded.probabilities("Polish polish")).toEqual(model.probabilities("Polish polish"));
});
