import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { platform } from "#platform";
import { Random, TrainingError } from "@woodchuck/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { relativeError } from "../../../test/backends";
import { updateRule } from "../../optimizers/rules";
import { activations, cells } from "../dense-ops";
import { tensorBytes } from "./tensor-kernels";
import { WasmTensorOps } from "./tensor-ops";

const withThreads = (threads) => WasmTensorOps.create(threads, platform.startTensorWorker);

function noiseIn(ops) {
  const random = new Random(3);
  const draw = () => 0.4 * random.float() - 0.2;
  return (rows, columns) => ops.parameter(rows, columns, Float32Array.from({ length: rows * columns }, draw));
}

/** A recurrent language model, and a function that trains it for one step. */
function network(
  ops,
  { cell = "lstm", activation = "tanh", optimizer = "adam", streams, steps, units, words },
) {
  const noise = noiseIn(ops);
  const [rows, width] = [streams * steps, cells[cell].gates * units];
  const parameters = [
    noise(units, width),
    noise(1, width),
    noise(units, width),
    noise(words, units),
    noise(words, 1),
  ];
  const [inputWeights, inputBias, weights, table, bias] = parameters;
  const state = Array.from({ length: cells[cell].states }, () => noise(streams, units));
  const [inputs, total] = [noise(rows, units), ops.parameter(1, 1)];
  const rule = updateRule({ optimizer, batchSize: rows, l1: 0, l2: 1e-4 });
  const updates = parameters.map((parameter) => ops.optimizer(parameter, rule));
  const targets = Int32Array.from({ length: rows }, (_, row) => (row * 7) % words);
  const resets = Int32Array.from({ length: rows }, (_, row) => Number(row % 11 === 5));
  const step = () =>
    ops.tidy(() => {
      const dropped = ops.dropout(inputs, { rate: 0.2, seed: 1, period: streams });
      const projected = ops.product(dropped, inputWeights, { bias: inputBias });
      const pass = ops.recurrent({ cell, activation, weights, state }, projected, resets);
      const output = ops.outputLoss(pass.outputs, { table, bias }, targets, { total, scale: 1 / rows });
      const back = pass.gradients(output.hidden);
      const ofInput = [
        ops.product(dropped, back.projected, { transpose: "a" }),
        ops.columnSums(back.projected),
      ];
      const gradients = ops.clip([...ofInput, back.weights, output.table, output.bias], 0.01);
      updates.forEach((update, index) => update.step(gradients[index], 0.1));
    });
  return { step, total, weights, matrices: [...parameters, ...state, total] };
}

test.each([
  ["lstm", "adam"],
  ["gru", "row-adagrad"],
  ["elman", "sgd"],
])("%s with %s gives the same bits on any number of threads", async (cell, optimizer) => {
  const results = [];
  for (const threads of [1, 2, 5]) {
    const ops = await withThreads(threads);
    const { step, matrices } = network(ops, {
      cell,
      optimizer,
      streams: 21,
      steps: 5,
      units: 131,
      words: 1301,
    });
    for (let count = 0; count < 3; count++) step();
    results.push(Buffer.concat(matrices.map((matrix) => Buffer.from(ops.readSync(matrix).buffer))));
    expect(ops.readSync(matrices.at(-1))[0]).toBeGreaterThan(0);
    ops.dispose();
  }
  expect(results.map((result) => result.equals(results[0]))).toEqual([true, true, true]);
});

test("products of any shape are right, whatever the memory held before", async () => {
  const ops = await withThreads(3);
  const noise = noiseIn(ops);
  const nans = ops.parameter(600, 600, new Float32Array(600 * 600).fill(NaN));
  const size = fc.oneof(
    { weight: 2, arbitrary: fc.integer({ min: 1, max: 20 }) },
    fc.integer({ min: 250, max: 270 }),
  );
  const property = fc.property(
    size,
    size,
    size,
    fc.constantFrom(undefined, "a", "b"),
    (rows, depth, columns, transpose) => {
      const a = transpose === "a" ? noise(depth, rows) : noise(rows, depth);
      const b = transpose === "b" ? noise(columns, depth) : noise(depth, columns);
      const [left, right] = [ops.readSync(a), ops.readSync(b)];
      const places = Array.from(
        { length: Math.min(500, rows * columns) },
        (_, count) => (count * 7919 + rows * columns - 1) % (rows * columns),
      );
      const expected = places.map((index) => {
        const [row, column] = [Math.floor(index / columns), index % columns];
        let sum = 0;
        for (let k = 0; k < depth; k++)
          sum +=
            left[transpose === "a" ? k * rows + row : row * depth + k] *
            right[transpose === "b" ? column * depth + k : k * columns + column];
        return sum;
      });
      ops.tidy(() => ops.add(nans, nans));
      ops.tidy(() => {
        const product = ops.product(a, b, { transpose });
        const actual = ops.readSync(product);
        expect(
          relativeError(
            places.map((place) => actual[place]),
            expected,
          ),
        ).toBeLessThan(1e-5);
        // The norm takes in the padding, which must be zeros.
        const clipped = ops.readSync(ops.clip([product], 1e-6)[0]);
        expect(Math.sqrt(clipped.reduce((sum, value) => sum + value ** 2, 0))).toBeCloseTo(1e-6, 9);
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
  ops.dispose();
});

test("an output layer of several chunks equals its rows taken a few at a time", () => {
  const ops = WasmTensorOps.createSync();
  const noise = noiseIn(ops);
  const [rows, half, units, words] = [130, 65, 3, 33_001];
  const layer = { table: noise(words, units), bias: noise(words, 1) };
  const hidden = ops.readSync(noise(rows, units));
  const targets = Int32Array.from({ length: rows }, (_, row) => row * 251);
  const over = (first, count) => {
    const inputs = [
      ops.parameter(count, units, hidden.subarray(first * units, (first + count) * units)),
      layer,
      targets.subarray(first, first + count),
    ];
    const total = ops.parameter(1, 1);
    return {
      ...ops.outputLoss(...inputs, { total, scale: 1 }),
      total,
      scores: ops.logProbabilities(...inputs),
    };
  };
  const [whole, top, bottom] = [over(0, rows), over(0, half), over(half, half)];
  for (const part of ["total", "table", "bias"])
    expect(
      relativeError(ops.readSync(whole[part]), ops.readSync(ops.add(top[part], bottom[part]))),
    ).toBeLessThan(1e-5);
  for (const part of ["hidden", "scores"])
    expect(
      relativeError(ops.readSync(whole[part]), [...ops.readSync(top[part]), ...ops.readSync(bottom[part])]),
    ).toBeLessThan(1e-5);
});

const SMALL = { streams: 2, steps: 3, units: 5, words: 9 };

test.each([["lstm", "tanh"], ["gru", "tanh"], ...activations.map((activation) => ["elman", activation])])(
  "a NaN weight of %s (%s) reaches the loss",
  (cell, activation) => {
    const ops = WasmTensorOps.createSync();
    const { step, weights, total } = network(ops, { cell, activation, ...SMALL });
    ops.write(weights, ops.readSync(weights).fill(NaN, 0, 1));
    step();
    expect(ops.readSync(total)[0]).toBeNaN();
  },
);

test("memory stays flat over 5,000 steps", () => {
  const ops = WasmTensorOps.createSync();
  const { step } = network(ops, SMALL);
  const { top } = ops.space.arena;
  for (let count = 0; count < 5000; count++) step();
  expect(ops.space.arena.top).toBe(top);
});

test("an optimiser's state decays to zero without turning subnormal", () => {
  const ops = WasmTensorOps.createSync();
  const update = ops.optimizer(
    ops.parameter(1, 1),
    updateRule({ optimizer: "adam", batchSize: 1, l1: 0, l2: 0 }),
  );
  const zero = ops.parameter(1, 1);
  update.step(ops.parameter(1, 1, Float32Array.of(1)), 0.1);
  for (let count = 0; count < 850; count++) update.step(zero, 0.1);
  expect(ops.readSync(update.state[0])[0]).toBe(0);
});

test("a worker that fails gives an error, and one thread carries on", async () => {
  // Its scratch memory does not exist, so its first product traps.
  const ops = await WasmTensorOps.create(2, (setup) =>
    platform.startTensorWorker({ ...setup, scratch: 2 ** 31 }),
  );
  const square = ops.parameter(400, 400, new Float32Array(400 * 400).fill(1));
  expect(() => {
    for (;;) ops.tidy(() => ops.product(square, square));
  }).toThrow(TrainingError);
  expect(new Set(ops.readSync(ops.product(square, square)))).toEqual(new Set([400]));
});

test("workers end on dispose, and work goes on without one that was killed", async () => {
  const workers = [];
  const ops = await WasmTensorOps.create(3, async (workerData) => {
    workers.push(new Worker(new URL("../../../dist/tensor-worker.js", import.meta.url), { workerData }));
    await once(workers.at(-1), "message");
  });
  await workers[0].terminate();
  const square = ops.parameter(400, 400, new Float32Array(400 * 400).fill(1));
  expect(new Set(ops.readSync(ops.product(square, square)))).toEqual(new Set([400]));
  ops.dispose();
  expect(await once(workers[1], "exit")).toEqual([0]);
});

test("a team that is never disposed lets the process end", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { platform } from "#platform";
    await platform.startTensorWorker({
      module: new WebAssembly.Module(readFileSync(0)),
      memory: new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }),
      board: new SharedArrayBuffer(1024),
      scratch: 0,
    });
    console.log("started");`;
  const options = {
    cwd: new URL("../../..", import.meta.url),
    input: tensorBytes(true),
    encoding: "utf8",
    timeout: 30_000,
  };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], options)).toBe("started\n");
});
