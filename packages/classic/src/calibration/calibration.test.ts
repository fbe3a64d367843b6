import { indices, Random } from "@woodchuck/core";
import { expect, test } from "vitest";
import { sigmoid } from "../linear/scores";
import { calibrate } from "./calibrate";
import { chooseRule, NEVER } from "./thresholds";

const single = (labels) => ({
  labelCount: 2,
  multiLabel: false,
  labels: Int32Array.from(labels),
  starts: indices(labels.length + 1),
});
function oneLabel(truth) {
  const starts = [0];
  for (const has of truth) starts.push(starts.at(-1) + Number(has));
  return {
    labelCount: 1,
    multiLabel: true,
    starts: Int32Array.from(starts),
    labels: new Int32Array(starts.at(-1)),
  };
}

test("it finds the line that made the labels", () => {
  const random = new Random(1);
  const scores = Float64Array.from({ length: 20_000 }, () => 200 * random.float() - 100);
  const draw = (intercept) => [...scores].map((score) => random.float() < sigmoid(0.05 * score + intercept));
  expect(calibrate(scores, oneLabel(draw(-2)))).toEqual([
    { slope: expect.closeTo(0.05, 2), intercept: expect.closeTo(-2, 1) },
  ]);
  const [line] = calibrate(Float64Array.from([...scores].flatMap((score) => [0, score])), single(draw(0)));
  expect(line).toEqual({ slope: expect.closeTo(0.05, 2), intercept: 0 });
});

test("the slope stays positive and finite when every answer is right, wrong or the same", () => {
  for (const scores of [
    [1, 0, 0, 1],
    [0, 1, 1, 0],
    [0, 0, 0, 0],
  ]) {
    const [{ slope }] = calibrate(Float64Array.from(scores), single([0, 1]));
    expect(slope).toBeGreaterThan(0);
    expect(slope).toBeLessThan(10);
  }
});

test("a label's threshold lies midway at the cut with the best F1", () => {
  const probabilities = Float64Array.of(0.9, 0.4, 0.3, 0.2, 0.1, 0.05);
  const targets = oneLabel([1, 0, 1, 0, 0, 0]);
  expect(chooseRule(probabilities, targets).thresholds).toEqual([0.25]);
  expect(chooseRule(probabilities, targets, 0.99).thresholds).toEqual([NEVER]);
});

test("a precision that the examples cannot vouch for is refused", () => {
  expect(() => chooseRule(Float64Array.of(0.9, 0.1, 0.2, 0.8), single([0, 1]), 0.9)).toThrow("above 0.666");
});
