import { evaluateClassifier } from "@woodchuck/core";
import { expect, test } from "vitest";
import { topics, withNotes } from "../../test/examples";
import { trainPerceptron } from "./train";

const INPUTS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];
const gate = (rule, options) =>
  withNotes((onProgress) =>
    trainPerceptron(
      INPUTS.map((text) => ({ text, label: String(rule(...text)) })),
      { ...options, onProgress },
    ),
  );

test.each([true, false])("it learns AND (average: %s)", async (average) => {
  for (let seed = 1; seed <= 5; seed++) {
    const { model, notes } = await gate((a, b) => a & b, { average, seed });
    expect(INPUTS.map((input) => model.classify(input).label)).toEqual(["0", "0", "0", "1"]);
    expect(model.provenance.training.converged).toBe(true);
    expect(notes).not.toContain("converge");
  }
});

test("on XOR it stops, and says that it did not converge", async () => {
  const { model, notes } = await gate((a, b) => a ^ b, { epochs: 50 });
  expect(model.provenance.training).toMatchObject({ converged: false, epochs: 50 });
  expect(notes).toContain("did not converge");
});

test("averaging helps on noisy labels", async () => {
  const accuracy = async (average) =>
    (
      await evaluateClassifier(
        await trainPerceptron(topics(1000), { average, order: 1 }),
        topics(2000, { seed: 2 }),
      )
    ).accuracy;
  expect(await accuracy(true)).toBeGreaterThan((await accuracy(false)) + 0.005);
});
