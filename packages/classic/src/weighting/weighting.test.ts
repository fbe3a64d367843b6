import { indices, resolveOptions, SparseMatrixBuilder } from "@woodchuck/core";
import { expect, test } from "vitest";
import { labelled } from "../../test/examples";
import { featureOptions } from "../features/options";
import { learnTrainingData } from "../linear/training-data";
import { fitWeighting } from "./fit-weighting";

async function weigher(examples, plan = {}, features = {}, rows = indices(examples.length)) {
  const data = await learnTrainingData(
    examples,
    resolveOptions(featureOptions, { order: 1, ...features }),
    {},
  );
  const { featurizer } = data;
  const weighting = fitWeighting(data, rows, featurizer.blocks, {
    weighting: "tfidf",
    logRatio: false,
    minCount: 1,
    ...plan,
  });
  return (document) => {
    const row = new SparseMatrixBuilder();
    weighting.weigh(featurizer.count(document, new SparseMatrixBuilder()), 0, row);
    return Object.fromEntries(
      [...indices(row.entryCount)].map((at) => [featurizer.nameOf(row.columns[at]), row.values[at]]),
    );
  };
}
const TEA = labelled(["tea milk", "a"], ["tea", "b"]);
const near = (number) => expect.closeTo(number, 6);

test("TF-IDF matches scikit-learn, and unknown words give an empty row", async () => {
  const weigh = await weigher(TEA);
  expect(weigh("cocoa")).toEqual({});
  expect(weigh("tea milk")).toEqual({ milk: near(0.8148025), tea: near(0.5797387) });
});

test("counts and presence", async () => {
  expect((await weigher(TEA, { weighting: "count" }))("tea tea milk")).toEqual({ tea: 2, milk: 1 });
  expect((await weigher(TEA, { weighting: "presence" }))("tea tea milk")).toEqual({ tea: 1, milk: 1 });
});

test("a fold's weighting knows nothing of the other rows", async () => {
  const more = [...TEA, ...labelled(["cocoa milk", "a"], ["milk", "b"])];
  const fold = await weigher(more, { logRatio: true }, {}, Int32Array.of(0, 1));
  expect(fold("tea cocoa milk")).toEqual((await weigher(TEA, { logRatio: true }))("tea cocoa milk"));
});

test("log-count ratios follow Wang and Manning", async () => {
  // p = (2, 2) and q = (2, 1) for tea and milk.
  const weigh = await weigher(TEA, { weighting: "presence", logRatio: true });
  expect(weigh("tea milk")).toEqual({
    tea: near(-Math.log(2 / 4 / (2 / 3))),
    milk: near(Math.log(2 / 4 / (1 / 3))),
  });
});

test("words and characters share a row's length, and measurements lose their unit", async () => {
  const row = Object.values((await weigher(TEA, {}, { chars: 3 }))("tea milk"));
  expect([Math.hypot(...row.slice(0, 2)), Math.hypot(...row)]).toEqual([near(Math.SQRT1_2), near(1)]);
  const measured = await weigher(labelled([[1000, 2019], "a"], [[-1000, 2021], "b"]));
  expect(Object.values(measured([1000, 2021]))).toEqual([near(Math.SQRT1_2), near(Math.SQRT1_2)]);
  expect(Object.values(measured([0, 0]))).toEqual([expect.closeTo(-2020 * Math.SQRT1_2, 3)]);
});
