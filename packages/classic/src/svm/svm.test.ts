import { indices } from "@woodchuck/core";
import { expect, test } from "vitest";
import { close, FORECAST, topics, WEATHER, withNotes } from "../../test/examples";
import { trainSvm } from "./train";

// One group leaves nothing to calibrate on, so the scores stay the SVM's own.
const scoresOf = async (relabel, options = {}) => {
  const examples = WEATHER.map(({ text, label }) => ({ text, label: relabel(label), group: "all" }));
  const model = await trainSvm(examples, { chars: 0, cost: 2, tolerance: 1e-14, ...options });
  return [...model.scores(FORECAST)];
};
const binary = (label) => (label === "wet" ? label : "dry");

test("it reaches the solution of scikit-learn's LinearSVC", async () => {
  expect(await scoresOf(String)).toEqual(close([-0.2778438, -0.5180646, -0.2017831], 5));
  expect(await scoresOf(binary)).toEqual(close([0, -0.2017831], 5));
  expect(await scoresOf(binary, { classWeights: { dry: 3 } })).toEqual(close([0, -0.2546183], 5));
});

test("any number of labels works, whatever the kernel's width", async () => {
  for (const count of [3, 4, 5, 9, 16, 17, 37]) {
    const examples = [...indices(4 * count)].map((at) => ({
      text: `w${(at % count).toString(36)} x`,
      label: `l${at % count}`,
    }));
    const model = await trainSvm(examples, { chars: 0 });
    expect(examples.filter(({ text, label }) => model.classify(text).label !== label)).toEqual([]);
  }
});

test("it says when it runs out of epochs", async () => {
  const { notes } = await withNotes((onProgress) => trainSvm(topics(100), { epochs: 1, onProgress }));
  expect(notes).toContain("did not converge in 1 epochs");
});
