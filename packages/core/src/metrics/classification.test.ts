import { expect, test } from "vitest";
import { ClassificationTally, evaluateClassifier } from "./classification";

function score(declared?) {
  const tally = new ClassificationTally(declared);
  [..."aabc"].forEach((gold, index) => tally.add(gold, "aacb"[index]));
  return tally.scores();
}

test("scores match scikit-learn's", () => {
  expect(score().classes.map(({ f1 }) => f1)).toEqual([1, 0, 0]);
  expect(score()).toMatchObject({ accuracy: 0.5, microF1: 0.5, macroF1: 1 / 3, examples: 4 });
  expect(score(["d"]).macroF1).toBe(0.25);
});

test("evaluation matches labels across case, and counts unknown ones as mistakes", async () => {
  const alwaysSpam = { labels: ["ham", "spam"], probabilities: () => [0, 1] };
  const evaluate = (...labels) =>
    evaluateClassifier(
      alwaysSpam,
      labels.map((label) => ({ text: "", label })),
    );
  const scores = await evaluate("SPAM", "spam", "ham", "eggs");
  expect(scores).toMatchObject({ accuracy: 0.5, unknownLabels: ["eggs"] });
  expect(scores.classes.at(-1)).toEqual({ label: "spam", precision: 0.5, recall: 1, f1: 2 / 3, support: 2 });
  await expect(evaluate("0", "1")).rejects.toThrow("are none of the model's");
});
