import { encodeModel } from "@woodchuck/core";
import { expect, test } from "vitest";
import { close, FORECAST, labelled, WEATHER } from "../../test/examples";
import { decodeClassifier } from "../linear/loaders";
import { trainNaiveBayes } from "./train";

test("great acting has joint probabilities 3/242 and 1/121, and so is negative", async () => {
  const model = await trainNaiveBayes(
    labelled(
      ["great movie", "pos"],
      ["awesome film", "pos"],
      ["bad acting", "neg"],
      ["terrible acting", "neg"],
    ),
  );
  expect([...model.scores("great acting").map(Math.exp)]).toEqual(close([3 / 242, 1 / 121], 8));
  expect(model.classify("great acting").label).toBe("neg");
  expect(model.explain("great acting")).toEqual([
    { feature: "acting", weight: expect.closeTo(Math.log(3), 6) },
  ]);
  expect(model.explain("great acting", 5, "pos")).toEqual([
    { feature: "great", weight: expect.closeTo(Math.log(2), 6) },
  ]);
});

test.each([
  [{}, [0.498027332, 0.317859683, 0.184112985]],
  [{ variant: "binarised" }, [0.132423158, 0.397269473, 0.470307369]],
  [{ variant: "bernoulli" }, [0.063246844, 0.316234219, 0.620518938]],
  [{ weighting: "tfidf", order: 2 }, [0.301683069, 0.299732478, 0.398584452]],
  [{ classWeights: "balanced" }, [0.530590179, 0.338642511, 0.13076731]],
])("%j matches scikit-learn", async (options, expected) => {
  const model = await trainNaiveBayes(WEATHER, { alpha: 0.5, ...options });
  expect([...model.probabilities(FORECAST)]).toEqual(close(expected));
});

test("with several labels, each is scikit-learn's one against the rest", async () => {
  // One group leaves nothing to calibrate on, so the model keeps its own probabilities.
  const examples = WEATHER.map(({ text, label }) => ({
    text,
    group: "all",
    labels: [text.includes("cold") && "cold", label === "wet" && "wet"].filter(Boolean),
  }));
  const model = await trainNaiveBayes(examples, { alpha: 0.5 });
  expect([...model.probabilities(FORECAST)]).toEqual(close([0.4693488689, 0.1773016059]));
});

test("a long text does not underflow", async () => {
  const model = await trainNaiveBayes(labelled(["sun sun rain", "dry"], ["rain rain sun", "wet"]));
  expect([...model.probabilities("sun ".repeat(1000) + "rain ".repeat(1001))]).toEqual(close([0.4, 0.6]));
});

test("there is no stop list, and an empty text gets the priors", async () => {
  const model = await trainNaiveBayes(labelled(["it is on", "on"], ["it is off", "off"]));
  expect(model.classify("is it off").probabilities.off).toBeCloseTo(2 / 3, 6);
  expect([...model.probabilities("")]).toEqual([0.5, 0.5]);
});

test("a loaded model keeps its case", async () => {
  const model = await trainNaiveBayes(labelled(["Polish", "language"], ["polish", "cleaning"]), {
    lowercase: false,
  });
  expect(decodeClassifier(encodeModel(model)).classify("Polish").probabilities.language).toBeCloseTo(
    2 / 3,
    6,
  );
});

test("what it cannot count is refused", async () => {
  await expect(trainNaiveBayes(labelled([[-1], "a"], [[1], "b"]))).rejects.toThrow("negative feature values");
  await expect(trainNaiveBayes(WEATHER, { variant: "bernoulli", weighting: "tfidf" })).rejects.toThrow(
    "only presence",
  );
});
