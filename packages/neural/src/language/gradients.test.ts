import { indices, Random } from "@woodchuck/core";
import { describe, expect, test } from "vitest";
import { relativeError } from "../../test/backends";
import { fflmArchitecture } from "../fflm/architecture";
import { WasmTensorOps } from "../ops/wasm/tensor-ops";
import { rnnlmArchitecture } from "../rnnlm/architecture";
import { Batch } from "./batch";
import { Backpropagation } from "./gradients";
import { Network } from "./network";
import { WordSampler } from "./word-sampler";

const zipf = (words) => Float64Array.from(indices(words), (rank) => Math.floor(1000 / (rank + 1)));

/** A network with random weights, and the gradients and loss of one fixed batch. */
function setUp(architecture, words, samples) {
  const random = new Random(3);
  const ops = WasmTensorOps.createSync();
  const weights = Object.fromEntries(
    architecture.parameters.map(({ name, rows, columns }) => [
      name,
      new Float32Array(rows * columns).map(() => 1.6 * random.float() - 0.8),
    ]),
  );
  const network = new Network(ops, architecture, weights);
  const batch = new Batch(2, 4, architecture.window, { startId: 1 });
  for (const stream of [0, 1]) {
    const tokens = new Int32Array(8).map(() => random.below(words));
    batch.fill(stream, { inputs: tokens, targets: tokens, startsAfresh: (at) => at === 5 + stream }, 4, 8);
  }
  const backpropagation = new Backpropagation(network, 0.3, samples && new WordSampler(zipf(words), samples));
  const run = () => {
    const memory = network.createMemory(2);
    ops.write(backpropagation.total, new Float32Array(1));
    let result;
    ops.tidy(() => {
      const { gradients, tableRows } = backpropagation.gradientsOf(batch, memory, new Random(9));
      const values = Object.entries(gradients).map(([name, matrix]) => [name, ops.readSync(matrix)]);
      result = { gradients: Object.fromEntries(values), tableRows };
    });
    return { ...result, loss: ops.readSync(backpropagation.total)[0] / 8 };
  };
  return { ops, network, weights, run };
}

describe.each([undefined, 6])("with %s samples", (samples) => {
  test.each([
    ["stacked, tied LSTM", rnnlmArchitecture, { cell: "lstm", layers: 2, units: 3, dim: 3 }],
    ["GRU with a projection", rnnlmArchitecture, { cell: "gru", units: 5, dim: 3 }],
    [
      "untied Elman",
      rnnlmArchitecture,
      { cell: "elman", activation: "sigmoid", units: 4, dim: 3, tied: false },
    ],
    ["tied feed-forward", fflmArchitecture, { order: 4, activation: "tanh", layers: 2, units: 5, dim: 3 }],
    [
      "untied feed-forward",
      fflmArchitecture,
      { order: 2, activation: "tanh", units: 4, dim: 4, tied: false },
    ],
  ])("the gradients of a %s network match finite differences", (_, architectureOf, shape) => {
    const architecture = architectureOf(shape, 30);
    const { ops, network, weights, run } = setUp(architecture, 30, samples);
    const { gradients, tableRows } = run();
    for (const { name, rows, columns } of architecture.parameters) {
      const dense = new Float32Array(rows * columns);
      (tableRows[name] ?? indices(rows)).forEach((row, at) =>
        dense.set(gradients[name].subarray(at * columns, (at + 1) * columns), row * columns),
      );
      const lossWith = (at, change) => {
        ops.write(network.parameters[name], weights[name].with(at, weights[name][at] + change));
        return run().loss;
      };
      const differences = dense.map((_, at) => (lossWith(at, 0.02) - lossWith(at, -0.02)) / 0.04);
      ops.write(network.parameters[name], weights[name]);
      expect(relativeError(dense, differences), name).toBeLessThan(0.02);
    }
  });
});

test.each([true, false])("a step on 100,000 words touches few rows (tied: %s)", (tied) => {
  const { run } = setUp(rnnlmArchitecture({ units: 4, dim: 4, tied }, 100_000), 100_000, 64);
  for (const gradient of Object.values(run().gradients))
    expect(gradient.length).toBeLessThanOrEqual(4 * (64 + 16));
});

test("a sample holds each word as often as its offset says, and no word twice", () => {
  const sampler = new WordSampler(zipf(300), 100);
  const drawn = new Float64Array(300);
  for (let draw = 0; draw < 1000; draw++) {
    const words = new Set(sampler.draw((draw + 0.5) / 1000));
    expect(words.size).toBe(100);
    for (const word of words) drawn[word] += 1 / 1000;
  }
  expect(sampler.offsets[0]).toBeCloseTo(0);
  drawn.forEach((share, word) => expect(share).toBeCloseTo(Math.exp(-sampler.offsets[word]), 2));
});
