import { decodeLanguageModel, evaluateLanguageModel } from "@woodchuck/classic";
import { DataError, encodeModel, LimitError, OptionError, TrainingError } from "@woodchuck/core";
import { trainBpe } from "@woodchuck/text";
import { describe, expect, test } from "vitest";
import { tiny, toyLines } from "../../test/toy-language";
import { neuralLanguageLoaders, trainFflm, trainRnnlm } from ".";

const lines = toyLines(200);
const dev = toyLines(30, 2);
const perplexityOf = async (model, text = dev) => (await evaluateLanguageModel(model, text)).perplexity;
const reopened = (model) => decodeLanguageModel(encodeModel(model), { loaders: neuralLanguageLoaders });

test.each([
  { cell: "gru" },
  { cell: "elman" },
  { cell: "elman", activation: "relu" },
  { cell: "elman", activation: "hardtanh", tied: false },
  { cell: "elman", activation: "sigmoid" },
  { softmax: "sampled", samples: 3 },
  { optimizer: "sgd" },
  { optimizer: "momentum", schedule: "cosine" },
  { optimizer: "adagrad", schedule: "constant" },
  { optimizer: "row-adagrad", schedule: "step" },
  { optimizer: "rmsprop", l2: 1e-5, clip: 0 },
])("rnnlm with %j beats a unigram model by far", async (options) => {
  const model = await trainRnnlm(lines, { ...tiny, epochs: 60, dropout: 0.05, ...options });
  // The unigram model has the perplexity 8.7.
  expect(await perplexityOf(model)).toBeLessThan(4);
});

test("characters and BPE tokens work as words do", async () => {
  for (const tokenizer of ["chars", await trainBpe(lines, { vocabSize: 270 })]) {
    const model = reopened(await trainRnnlm(lines, { ...tiny, tokenizer, dropout: 0, epochs: 30 }));
    expect(await perplexityOf(model)).toBeLessThan(3);
  }
});

test("a text of one word trains, and one of none is refused", async () => {
  expect(await perplexityOf(await trainRnnlm(["hello"], tiny), ["hello"])).toBeLessThan(1.5);
  await expect(trainFflm([" \n"], tiny)).rejects.toThrow(DataError);
});

test("a string is the text itself, unless it is a file's name", async () => {
  expect((await trainRnnlm("a b\na c", { ...tiny, epochs: 1 })).provenance.datasheet.sentences).toBe(2);
  await expect(trainRnnlm("t.txt")).rejects.toThrow('pass readCorpus("t.txt")');
  await expect(trainRnnlm(null)).rejects.toThrow(DataError);
});

test("a preset gives way to other options", async () => {
  const { options } = (await trainRnnlm(lines, { preset: "medium", units: 8, epochs: 1, threads: 1 }))
    .provenance;
  expect(options).toMatchObject({
    layers: 2,
    units: 8,
    dim: 8,
    tied: false,
    bptt: 35,
    dropout: 0.5,
    decay: 1.2,
  });
  expect([options.learningRate / 35, options.clip * 35]).toEqual([1, 5]);
});

test.each([
  [{ schedule: "plateau" }, OptionError],
  [{ decay: 3 }, OptionError],
  [{ activation: "relu" }, OptionError],
  [{ units: 8192, layers: 4 }, LimitError],
  [{ batchSize: 1e6 }, LimitError],
  [{ bptt: 60_000 }, "lower `batchSize` or `bptt`"],
  [{ softmax: "full", samples: 5 }, "`samples` goes only with"],
  [{ resume: "run.checkpoint" }, "`resume` must be a checkpoint"],
  [{ resume: true }, "`resume` must be a checkpoint"],
  [{ onCheckpoint: 3 }, "`onCheckpoint` must be a function"],
  [{ signal: {} }, "`signal` must be an AbortSignal"],
  [{ dev: "d.txt" }, 'pass readCorpus("d.txt")'],
  [{ dev: [1] }, "`dev` must hold strings"],
])("%j is refused", async (options, error) => {
  await expect(trainRnnlm(lines, { ...tiny, ...options })).rejects.toThrow(error);
});

test("a run that diverges stops with advice", async () => {
  const run = trainFflm(lines, { ...tiny, optimizer: "sgd", learningRate: 1e6, clip: 0 });
  await expect(run).rejects.toThrow(TrainingError);
  await expect(run).rejects.toThrow("lower `learningRate`");
});

test("weights that the last step blew up are neither returned nor kept in a checkpoint", async () => {
  const checkpoints = [];
  const oneStep = { epochs: 1, batchSize: 1000, learningRate: 5 };
  const onCheckpoint = (checkpoint) => void checkpoints.push(checkpoint);
  const run = trainFflm(lines, { ...tiny, ...oneStep, checkpointInterval: 0, onCheckpoint });
  await expect(run).rejects.toThrow("far worse than guessing");
  expect(checkpoints).toEqual([]);
});

describe.each([
  ["rnnlm", trainRnnlm, { softmax: "sampled", samples: 4, layers: 2 }],
  ["fflm", trainFflm, { optimizer: "row-adagrad", schedule: "plateau", learningRate: 1, dev }],
])("resuming %s", async (_, train, own) => {
  const options = { ...tiny, ...own, epochs: 3 };
  const checkpoints = [];
  const onCheckpoint = (checkpoint) => void checkpoints.push(reopened(checkpoint));
  const unbroken = await train(lines, options);
  await train(lines, { ...options, checkpointInterval: 0, onCheckpoint });

  test("gives the unbroken run's file from every step", async () => {
    expect(checkpoints.length).toBeGreaterThan(20);
    const expected = Buffer.from(encodeModel(unbroken));
    for (const resume of checkpoints)
      expect(expected.equals(encodeModel(await train(lines, { ...options, resume })))).toBe(true);
  });

  test("takes a lower learning rate, with a note", async () => {
    const notes = [];
    const onProgress = ({ message }) => notes.push(message);
    const model = await train(lines, { ...options, resume: checkpoints[0], learningRate: 0.001, onProgress });
    expect(notes.join()).toContain("is 0.001 from here on");
    expect(model.provenance.training).not.toHaveProperty("unfinished");
  });

  test("refuses other data, other options and a finished model", async () => {
    const [resume] = checkpoints;
    await expect(train(lines.toReversed(), { ...options, resume })).rejects.toThrow("the training text was");
    await expect(train(lines, { ...options, resume, dev: ["a1"] })).rejects.toThrow("the `dev` text was");
    await expect(train(lines, { ...options, resume, tokenizer: "chars" })).rejects.toThrow("`tokenizer` was");
    await expect(train(lines, { ...options, resume, vocabulary: ["of"] })).rejects.toThrow(
      "the vocabulary was",
    );
    await expect(train(lines, { ...options, resume, learningRate: 2 })).rejects.toThrow("`learningRate` was");
    await expect(train(lines, { ...options, resume, seed: 2 })).rejects.toThrow("`seed` was 1, and is now 2");
    await expect(train(lines, { ...options, resume: unbroken })).rejects.toThrow("not a checkpoint");
  });
});
