import { evaluateLanguageModel } from "@woodchuck/classic";
import { evaluateClassifier } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { hasWebgpu } from "../../test/backends";
import { tiny, toyLines } from "../../test/toy-language";
import { trainFflm, trainLogisticRegression, trainMlp, trainRnnlm } from "..";

describe.skipIf(!hasWebgpu)("on webgpu", () => {
  test.each([
    ["rnnlm", trainRnnlm, { batchSize: 8, bptt: 10 }],
    ["fflm", trainFflm, { batchSize: 80 }],
  ])("%s learns, and scores the same on the CPU", async (_, train, batching) => {
    // Short enough to be one stream. Training cuts a longer text into several, which changes a few scores.
    const dev = toyLines(7, 2);
    const options = { ...tiny, ...batching, epochs: 5, learningRate: 0.04, dropout: 0.05, dev };
    const model = await train(toyLines(200), { ...options, backend: "webgpu" });
    const { perplexity } = await evaluateLanguageModel(model, dev);
    // Word frequencies alone give 8.7.
    expect(perplexity).toBeLessThan(2);
    expect(model.provenance.training).toMatchObject({
      backend: "webgpu",
      devPerplexity: expect.closeTo(perplexity, 4),
    });
  });

  test.each([
    ["logreg", trainLogisticRegression, { l2: 0.1 }],
    ["mlp", trainMlp, { dim: 8, units: 8 }],
  ])("%s learns", async (_, train, options) => {
    const labels = ["tea", "coffee", "milk"];
    const examples = Array.from({ length: 90 }, (_, index) => ({
      text: `some ${labels[index % 3]} at ${index % 7}`,
      label: labels[index % 3],
    }));
    const model = await train(examples, { ...options, epochs: 8, batchSize: 16, backend: "webgpu" });
    expect((await evaluateClassifier(model, examples)).accuracy).toBe(1);
  });
});
