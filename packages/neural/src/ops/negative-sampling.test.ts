import { Random, randomAt, SENTENCE_END, UNKNOWN } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { implementations, relativeError } from "../../test/backends";
import { loadWasmRuntime } from "../backends/wasm";
import { aliasTable, keepBounds, noiseShares, samplingJob } from "../word2vec/sampling-tables";
import { initialWeight } from "./negative-sampling";
import { ReferenceNegativeSampler } from "./reference/negative-sampler";
import { drawNoise, windowsOf } from "./reference/windows";

const WORDS = 200;
const counts = Float64Array.from({ length: WORDS }, (_, id) => 2 * WORDS - id);

const wordIds = Int32Array.from({ length: 25 }, (_, type) => (type === 3 ? UNKNOWN : 7 * type));

/** Each word has its own row and up to five of nine shared ones. */
const partLists = Array.from(counts, (_, word) => [
  word,
  ...Array.from({ length: word % 6 }, (_, part) => WORDS + ((word + part) % 9)),
]);
const parts = {
  rowCount: WORDS + 9,
  starts: Int32Array.from({ length: WORDS + 1 }, (_, word) => partLists.slice(0, word).flat().length),
  rows: Int32Array.from(partLists.flat()),
  shares: Float32Array.from(partLists.flatMap((rows) => rows.map(() => 1 / rows.length))),
};

/** Sentences in which words often recur within a window. */
function blocks(rate) {
  const ids = Int32Array.from({ length: 150 }, (_, position) =>
    position % 23 === 20 ? SENTENCE_END : randomAt(5, position) % 25,
  );
  return [1, 1, 2].map((seed) => ({ ids, seed, rate }));
}

async function change(sampler, job, rate) {
  await sampler.train(blocks(rate), async () => {});
  const trained = [...(await sampler.read("inputs")), ...(await sampler.read("outputs"))];
  await sampler.dispose();
  return trained.map((value, index) => value - Math.fround(initialWeight(job, index)));
}

test("the reference follows the gradient of the objective, by finite differences", async () => {
  const job = samplingJob(
    counts,
    wordIds,
    0,
    { architecture: "skipgram", dim: 3, window: 2, negatives: 2, subsample: 0 },
    9,
  );
  const inputs = Array.from({ length: WORDS * 3 }, (_, index) => Math.fround(initialWeight(job, index)));

  const outputs = inputs.map((_, index) => Math.fround(initialWeight(job, inputs.length + index)));
  const start = [...inputs, ...outputs];
  for (const block of blocks(0.3)) {
    for (const { contexts, targets } of windowsOf(block, job)) {
      const logLikelihood = (context, target, index) => {
        const score = [0, 1, 2].reduce(
          (sum, column) => sum + inputs[3 * context + column] * outputs[3 * target + column],
          0,
        );
        return index > 0 && target === targets[0] ? 0 : -Math.log1p(Math.exp(index === 0 ? -score : score));
      };
      const objective = () =>
        contexts
          .flatMap((context) => targets.map((target, index) => logLikelihood(context, target, index)))
          .reduce((a, b) => a + b);
      const slopes = (table, ids) =>
        [...new Set(ids)]
          .flatMap((id) => [3 * id, 3 * id + 1, 3 * id + 2])
          .map((index) => {
            const [before, held] = [objective(), table[index]];
            table[index] += 1e-7;
            const slope = (objective() - before) / 1e-7;
            table[index] = held;
            return { table, index, slope };
          });
      for (const { table, index, slope } of [...slopes(inputs, contexts), ...slopes(outputs, targets)])
        table[index] += block.rate * slope;
    }
  }
  const actual = await change(new ReferenceNegativeSampler(await loadWasmRuntime(), job, 1), job, 0.3);
  expect(
    relativeError(
      actual,
      [...inputs, ...outputs].map((value, index) => value - start[index]),
    ),
  ).toBeLessThan(1e-4);
});

for (const { name, present, open } of implementations) {
  describe.skipIf(!present)(name, () => {
    // Implementations apply a window's changes in different orders, which matters to the second order in the rate.
    // A lower rate would not help: the GPU's fixed point then rounds the changes.
    test.each(
      [
        { dim: 1, window: 1, negatives: 1, subsample: 0 },
        { dim: 7, window: 3, negatives: 5, subsample: 0.001 },
        { dim: 100, window: 5, negatives: 5, subsample: 0 },
        { dim: 133, window: 8, negatives: 12, subsample: 0.002 },
      ].flatMap((shape) => ["skipgram", "cbow"].map((architecture) => ({ ...shape, architecture }))),
    )("a pass matches the reference for %o", async (settings) => {
      const job = { ...samplingJob(counts, wordIds, 0, settings, 4), largestNoiseShare: 16 };
      const expected = await change(
        new ReferenceNegativeSampler(await loadWasmRuntime(), job, 1),
        job,
        0.001,
      );
      const actual = await change(await (await open()).negativeSampler(job, 1), job, 0.001);
      expect(relativeError(actual, expected)).toBeLessThan(0.007);
    });

    // The WebGPU kernel takes no n-grams.
    test.skipIf(name === "webgpu").each(["skipgram", "cbow"])(
      "%s with shared parts matches the reference",
      async (architecture) => {
        const settings = { architecture, dim: 21, window: 3, negatives: 5, subsample: 0.002 };
        const job = { ...samplingJob(counts, wordIds, 0, settings, 4), largestNoiseShare: 16, parts };
        const expected = await change(
          new ReferenceNegativeSampler(await loadWasmRuntime(), job, 1),
          job,
          0.001,
        );
        const actual = await change(await (await open()).negativeSampler(job, 1), job, 0.001);
        expect(relativeError(actual, expected)).toBeLessThan(0.007);
      },
    );
  });
}

test("noise words are drawn in proportion to count^¾", () => {
  const shares = noiseShares(Float64Array.of(256, 81, 16, 1));
  const table = { noise: aliasTable(shares), wordCount: 4 };
  const random = new Random(2);
  const drawn = [0, 0, 0, 0];
  for (let draw = 0; draw < 1e6; draw++) drawn[drawNoise(table, random.uint32())] += 1e-6;
  expect(drawn).toEqual([0.64, 0.27, 0.08, 0.01].map((share) => expect.closeTo(share, 2)));
});

test("subsampling follows word2vec's formula", () => {
  const probabilities = Array.from(keepBounds(Float64Array.of(900, 100), 0.1), (bound) => bound / 2 ** 32);
  expect(probabilities).toEqual([expect.closeTo(1 / 3 + 1 / 9, 6), expect.closeTo(1, 6)]);
});
