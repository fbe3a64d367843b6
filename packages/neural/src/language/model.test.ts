import {
  decodeLanguageModel,
  evaluateLanguageModel,
  generateText,
  interpolateModels,
  rankTexts,
  trainNgram,
} from "@woodchuck/classic";
import { DataError, encodeModel, ModelFileError, OptionError } from "@woodchuck/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { implementations } from "../../test/backends";
import { tiny, TOY_PERPLEXITY, toyLines } from "../../test/toy-language";
import { neuralLanguageLoaders, trainFflm, trainRnnlm } from ".";

const lines = toyLines(400);
const heldOut = toyLines(100, 2);

/** The score of each id, a token at a time. */
function stepThrough(model, ids, alone) {
  let state = model.start();
  return Array.from(ids, (id) => {
    const step = model.advance(state, id);
    state = alone && id === model.vocabulary.endId ? model.start() : step.state;
    return step.log10Probability;
  });
}

describe.each([
  ["rnnlm", trainRnnlm, { layers: 2, epochs: 80 }],
  ["fflm", trainFflm, {}],
])("%s", async (_, train, options) => {
  const model = await train(lines, { ...tiny, epochs: 30, ...options, dropout: 0, learningRate: 0.02 });
  const { vocabulary } = model;

  test("it learns a language, as running text and line by line", async () => {
    for (const carryContext of [true, false]) {
      const { perplexity, tokens } = await evaluateLanguageModel(model, heldOut, { carryContext });
      expect(tokens).toBe(500);
      expect(perplexity / TOY_PERPLEXITY).toBeCloseTo(1, 1);
    }
    expect(generateText(model, { prompt: "a3", temperature: 0 })).toBe("a3 of the b3");
    expect(rankTexts(model, ["a1 of the b2", "a1 of the b1"])[0].index).toBe(1);
  });

  test("distributions sum to 1, with nothing on <s>, and states never change", () => {
    const start = model.start();
    const first = model.distribution(start);
    const later = model.distribution(model.advance(start, vocabulary.unknownId).state);
    for (const probabilities of [first, later]) {
      expect(probabilities.reduce((sum, value) => sum + value)).toBeCloseTo(1, 6);
      expect(probabilities[vocabulary.startId]).toBe(0);
    }
    expect(model.distribution(start)).toEqual(first);
  });

  test("batches score as single steps do, alone or carried over any cut", () => {
    const sentence = fc.array(fc.integer({ min: 3, max: vocabulary.size - 1 }), { maxLength: 6 });
    const text = fc.array(sentence, { maxLength: 150, size: "max" });
    const expectClose = (actual, expected) => {
      expect(actual.length).toBe(expected.length);
      expect(Math.max(0, ...expected.map((score, at) => Math.abs(score - actual[at])))).toBeLessThan(2e-3);
    };
    const property = fc.property(text, fc.nat(), (sentences, cut) => {
      const idsOf = (part) => Int32Array.from(part.flatMap((words) => [...words, vocabulary.endId]));
      const ids = idsOf(sentences);
      expectClose(model.scoreIds(ids).log10Probabilities, stepThrough(model, ids, true));
      const head = model.scoreIds(idsOf(sentences.slice(0, cut % 100)), model.start());
      const tail = model.scoreIds(idsOf(sentences.slice(cut % 100)), head.state);
      expectClose([...head.log10Probabilities, ...tail.log10Probabilities], stepThrough(model, ids, false));
    });
    fc.assert(property, { numRuns: 15, seed: 1 });
  });

  test("it is saved and opened, also as part of a mixture", async () => {
    const mixed = await interpolateModels(
      model,
      await trainNgram(lines, { tokenizer: "whitespace", order: 2 }),
    );
    const { ids } = vocabulary.encodeLines("a1 of constructor b1\n");
    for (const saved of [model, mixed])
      expect(
        decodeLanguageModel(encodeModel(saved), { loaders: neuralLanguageLoaders }).scoreIds(ids),
      ).toEqual(saved.scoreIds(ids));
    for (const saved of [model, mixed])
      expect(() => decodeLanguageModel(encodeModel(saved))).toThrow("{ loaders: neuralLanguageLoaders }");
  });

  test("a missing state and another model's are refused", () => {
    const saved = model.toSaved();
    const foreign = neuralLanguageLoaders[saved.structure](saved).start();
    for (const state of [undefined, foreign]) expect(() => model.advance(state, 3)).toThrow(OptionError);
    expect(() => model.scoreIds(Int32Array.of(3), foreign)).toThrow(OptionError);
  });

  test("ids outside the vocabulary and weights of the wrong size are refused", () => {
    expect(() => model.scoreIds(Int32Array.of(vocabulary.size))).toThrow(DataError);
    expect(() => model.advance(model.start(), -1)).toThrow(DataError);
    const saved = model.toSaved();
    const settings = { ...saved.settings, shape: { ...saved.settings.shape, units: 8000 } };
    expect(() => neuralLanguageLoaders[saved.structure]({ ...saved, settings })).toThrow(ModelFileError);
  });
});

describe.each([
  ["rnnlm", trainRnnlm, { batchSize: 4, bptt: 10 }],
  ["fflm", trainFflm, { batchSize: 40 }],
])("%s on each backend", async (_, train, batching) => {
  const options = {
    ...tiny,
    ...batching,
    epochs: 2,
    softmax: "sampled",
    samples: 4,
    dev: heldOut.slice(0, 6),
  };
  const perplexityOf = async (model) => (await evaluateLanguageModel(model, options.dev)).perplexity;
  const expected = await perplexityOf(await train(lines.slice(0, 24), options));
  for (const { name, options: backend, present } of implementations.slice(1)) {
    test.runIf(present)(`${name} trains the same model, and scores it as the kernels do`, async () => {
      const model = await train(lines.slice(0, 24), { ...options, ...backend });
      expect(await perplexityOf(model)).toBeCloseTo(model.provenance.training.devPerplexity, 3);
      expect(await perplexityOf(model)).toBeCloseTo(expected, 2);
    });
  }
});
