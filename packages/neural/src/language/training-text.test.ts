import { encodeLanguageCorpus } from "@woodchuck/classic";
import { indices, MemoryBlockStore } from "@woodchuck/core";
import { expect, test } from "vitest";
import { toyLines } from "../../test/toy-language";
import { TrainingText } from "./training-text";

const encode = (lines) =>
  encodeLanguageCorpus([lines.join("\n")], new MemoryBlockStore(), { tokenizer: "whitespace" });

const epochOf = (batches, epoch) =>
  Array.from(indices(batches.stepsPerEpoch), (step) => batches.batchAt(epoch * batches.stepsPerEpoch + step));

test("an epoch predicts every token of every block once, from the tokens before it", async () => {
  const text = await encode(toyLines(20_000));
  expect(text.corpus.blockCount).toBeGreaterThan(2);
  const batches = new TrainingText(text, { streams: 10, steps: 25, window: 2, resetRate: 0, seed: 1 });
  for (const epoch of [0, 1]) {
    const all = epochOf(batches, epoch);
    const counts = new Float64Array(text.vocabulary.size);
    for (const { targets } of all) for (const id of targets) counts[id]++;
    expect(counts).toEqual(text.corpus.vocabulary.counts);
    const stream = (name, width, column) =>
      all.flatMap((batch) =>
        Array.from(indices(25), (step) => batch[name][(10 * step + 3) * width + column]),
      );
    expect(stream("inputs", 2, 1).slice(1)).toEqual(stream("targets", 1, 0).slice(0, -1));
    expect(stream("inputs", 2, 0).slice(2)).toEqual(stream("targets", 1, 0).slice(0, -2));
  }
});

test("resets come at the given share of sentence starts, and hide the sentence before", async () => {
  const text = await encode(toyLines(2000));
  const { startId, endId } = text.vocabulary;
  const batches = new TrainingText(text, { streams: 4, steps: 10, window: 3, resetRate: 0.3, seed: 1 });
  const windows = epochOf(batches, 0)
    .slice(1)
    .flatMap(({ resets, inputs }) =>
      Array.from(resets).flatMap((reset, row) => (reset ? inputs.subarray(3 * row, 3 * row + 3).join() : [])),
    );
  expect(new Set(windows)).toEqual(new Set([`${startId},${startId},${endId}`]));
  expect(windows.length / 2000).toBeCloseTo(0.3, 1);
});

test("words seen once teach the model to read <unk>, which stays rare as a target", async () => {
  const text = await encode(Array.from(indices(4000), (index) => `the w${index}`));
  const all = epochOf(new TrainingText(text, { streams: 4, steps: 10, window: 1, resetRate: 0, seed: 1 }), 0);
  const unknowns = (name) =>
    all.flatMap((batch) => [...batch[name]]).filter((id) => id === text.vocabulary.unknownId);
  expect(unknowns("inputs").length / 4000).toBeCloseTo(0.25, 1);
  expect(unknowns("targets").length).toBeLessThan(6);
});
