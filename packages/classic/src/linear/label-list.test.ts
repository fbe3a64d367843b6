import { expect, test } from "vitest";
import { trainNaiveBayes } from "../naive-bayes/train";

const labelled = (...labels) => labels.map((label) => ({ text: "some text", label }));

test.each(["Spam", "spam ", "spam\u200b"])("%j beside spam is refused", async (label) => {
  await expect(trainNaiveBayes(labelled("spam", label))).rejects.toThrow(`"spam" and "${label}"`);
});

test("spellings are kept or merged on request", async () => {
  const labelsWith = async (labelCase) =>
    (await trainNaiveBayes(labelled("spam ", "Spam", "ham"), { labelCase })).labels;
  expect(await labelsWith("keep")).toEqual(["Spam", "ham", "spam "]);
  expect(await labelsWith("merge")).toEqual(["ham", "spam"]);
});
