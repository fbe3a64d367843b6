import { MemoryBlockStore, ProgressMeter, Random } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { implementations, relativeError } from "../../test/backends";
import { openBackend } from "../backends/open-backend";
import { Grouping } from "./grouping";
import { TileBuilder } from "./tiles";

const job = { wordCount: 5, contextCount: 7, dim: 6, xMax: 10, alpha: 0.75, seed: 3 };
const [kernels, reference] = implementations;

function blockOf(pairs) {
  const block = new Int32Array(pairs.flat());
  pairs.forEach(([, , count], at) => (new Float32Array(block.buffer)[3 * at + 2] = Math.log(count)));
  return block;
}

function randomPairs(count, seed) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => [random.below(5), random.below(7), 0.1 + 30 * random.float()]);
}

/** The tables and the loss after `pairs`. */
async function trained(backend, job, pairs, rate) {
  const fitter = await backend.gloveFitter(job, 1);
  let loss = 0;
  await fitter.train([blockOf(pairs)], rate, async (_, part) => void (loss += part));
  const { vectors, biases } = await fitter.read();
  await fitter.dispose();
  return { values: [...vectors, ...biases], loss };
}

const others = [
  kernels,
  implementations[2],
  {
    ...implementations[3],
    name: "webgpu reference",
    open: () => openBackend({ backend: "webgpu", kernels: "reference" }),
  },
];

for (const { name, present, open } of others) {
  test.skipIf(!present)(`${name} takes the reference's steps`, async () => {
    for (const dim of name === kernels.name ? [1, 6, 16, 100] : [6]) {
      const run = async (backend) => trained(await backend, { ...job, dim }, randomPairs(30, dim), 0.3);
      const [actual, expected] = [await run(open()), await run(reference.open())];
      expect(relativeError(actual.values, expected.values)).toBeLessThan(1e-4);
      expect(actual.loss / expected.loss).toBeCloseTo(1, 4);
    }
  });
}

for (const { name, open } of [kernels, reference]) {
  test.each([0.4, 50])(`${name}: a step for the count %d follows finite differences`, async (count) => {
    const { wordCount, contextCount, dim } = job;
    const [word, context, firstBias] = [2, wordCount + 4, (wordCount + contextCount) * dim];
    const lossOf = (values) => {
      let score = values[firstBias + word] + values[firstBias + context];
      for (let at = 0; at < dim; at++) score += values[word * dim + at] * values[context * dim + at];
      return 0.5 * Math.min(1, count / 10) ** 0.75 * (score - Math.log(count)) ** 2;
    };
    const before = (await trained(await open(), job, [], 0)).values;
    const after = await trained(await open(), job, [[2, 4, count]], 0.1);
    const gradient = before.map(
      (value, at) => (lossOf(before.with(at, value + 1e-4)) - lossOf(before.with(at, value - 1e-4))) / 2e-4,
    );
    const steps = gradient.map((slope) => (-0.1 * slope) / Math.sqrt(1 + gradient[firstBias + word] ** 2));
    expect(
      relativeError(
        after.values.map((value, at) => value - before[at]),
        steps,
      ),
    ).toBeLessThan(1e-3);
    expect(after.loss / lossOf(before)).toBeCloseTo(1, 4);
  });
}

/** The tiles of a square matrix in which each count is 1 + its position. */
function tilesOf(size, grouping, least) {
  const builder = new TileBuilder(grouping, grouping, new MemoryBlockStore());
  const rows = {
    firstRow: 0,
    rowCount: size,
    rowStarts: Int32Array.from({ length: size + 1 }, (_, row) => row * size),
    columns: new Int32Array(size * size).map((_, at) => at % size),
    values: new Float32Array(size * size).map((_, at) => 1 + at),
  };
  builder.addRows(rows, least);
  return builder.finish(new MemoryBlockStore(), new Random(1), new ProgressMeter({}, "", ""));
}

async function checkEpoch(size, expectedPairs, least) {
  const grouping = new Grouping(size, expectedPairs);
  const idOf = [];
  for (let id = 0; id < size; id++) idOf[grouping.rowOf(id)] = id;
  const seen = new Uint8Array(size * size);
  let faults = 0;
  for (const blocks of (await tilesOf(size, grouping, least)).epoch(new Random(2))) {
    const owners = new Int32Array(2 * grouping.rowCount).fill(-1);
    for (const [index, block] of [...blocks].entries()) {
      const floats = new Float32Array(block.buffer);
      for (let at = 0; at < block.length; at += 3) {
        const position = idOf[block[at]] * size + idOf[block[at + 1]];
        seen[position]++;
        if (Math.abs(floats[at + 2] - Math.log(1 + position)) > 1e-5) faults++;
        for (const row of [block[at], grouping.rowCount + block[at + 1]]) {
          if (owners[row] !== -1 && owners[row] !== index) faults++;
          owners[row] = index;
        }
      }
    }
  }
  expect(faults).toBe(0);
  expect(seen.every((times, position) => times === Number(1 + position >= least))).toBe(true);
}

test("an epoch holds each pair once, and blocks that train at once share no row", async () => {
  const sizes = [fc.integer({ min: 1, max: 90 }), fc.constantFrom(1, 2 ** 18, 2 ** 22), fc.nat(9)];
  await fc.assert(fc.asyncProperty(...sizes, checkEpoch), { numRuns: 20, seed: 1 });
  // A tile too large for one block.
  await checkEpoch(520, 1, 0);
});
