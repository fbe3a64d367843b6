// Runs every WGSL kernel and its WebAssembly twin on the same numbers, and prints each check's relative error as JSON.
// The sizes are those of the medium preset, or small ones with --tiny.
import { indices, Random, randomAt, resolveOptions } from "@woodchuck/core";
import type { Backend } from "../src/backends/backend";
import { backendOptions, openBackend } from "../src/backends/open-backend";
import { activations, type Cell, cells } from "../src/ops/dense-ops";
import { initialWeight } from "../src/ops/negative-sampling";
import type { Matrix, TensorOps } from "../src/ops/tensor-ops";
import { optimizerNames, updateRule } from "../src/optimizers/rules";
import { samplingJob } from "../src/word2vec/sampling-tables";

const [streams, steps, units, words] = process.argv.includes("--tiny")
  ? [3, 4, 13, 71]
  : [20, 35, 650, 10_001];
const rows = streams * steps;

const ids = (length: number, bound: number) =>
  Int32Array.from({ length }, (_, at) => randomAt(7, at) % bound);
const batch = {
  rowStarts: indices(rows + 1).map((row) => 3 * row),
  columns: ids(3 * rows, rows),
  values: Float32Array.from(ids(3 * rows, 5)),
  tableRows: indices(rows).reverse(),
};

/** Makes its inputs with `noise`, and returns the step to run. */
type Check = (
  ops: TensorOps,
  noise: (rows: number, columns: number, size?: number) => Matrix,
) => () => Matrix[];

const recurrent =
  (cell: Cell): Check =>
  (ops, noise) => {
    const width = cells[cell].gates * units;
    const state = Array.from({ length: cells[cell].states }, () => noise(streams, units));
    const layer = { cell, activation: "tanh", weights: noise(units, width, units ** -0.5), state } as const;
    const [projected, upstream] = [noise(rows, width), noise(rows, units)];
    const resets = ids(rows, 9).map((id) => Number(id === 0));
    return () => {
      const pass = ops.recurrent(layer, projected, resets);
      return [pass.outputs, ...Object.values(pass.gradients(upstream)), ...state];
    };
  };

const checks: Record<string, Check> = {
  products(ops, noise) {
    const [x, w, y, bias] = [
      noise(rows, units),
      noise(units, 4 * units),
      noise(rows, 4 * units),
      noise(1, 4 * units),
    ];
    return () => [
      ops.product(x, w, { bias }),
      ops.product(x, y, { transpose: "a" }),
      ops.product(y, w, { transpose: "b" }),
      ops.columnSums(y),
    ];
  },
  "activations, dropout and clipping"(ops, noise) {
    const [x, y] = [noise(rows, units, 3), noise(rows, units)];
    return () => [
      ...activations.map((activation) => ops.activateGradient(ops.activate(x, activation), y, activation)),
      ...ops.clip([ops.add(x, y), ops.dropout(x, { rate: 0.5, seed: 3, period: streams })], 1),
    ];
  },
  lstm: recurrent("lstm"),
  gru: recurrent("gru"),
  elman: recurrent("elman"),
  "output layer"(ops, noise) {
    const [hidden, total, targets] = [noise(rows, units), noise(1, 1), ids(rows, words)];
    const layer = { table: noise(words, units, 0.1), bias: noise(words, 1) };
    return () => [
      ...[undefined, Float32Array.from(ids(words, 3))].flatMap((offsets) => {
        const gradients = ops.outputLoss(hidden, layer, targets, { total, scale: 1, offsets });
        return [gradients.hidden, gradients.table, gradients.bias];
      }),
      ops.logProbabilities(hidden, layer, targets),
      total,
    ];
  },
  "sparse products and class losses"(ops, noise) {
    const [table, scores, weights, total] = [
      noise(rows, units),
      noise(rows, 1),
      noise(1, units),
      noise(1, 1),
    ];
    const truth = { starts: indices(rows + 1), labels: ids(rows, units) };
    return () => [
      ops.sparseProductGradient(
        batch,
        ops.crossEntropy(ops.sparseProduct(batch, table), truth.labels, weights, total),
      ),
      ops.multiLabelCrossEntropy(ops.sparseProduct(batch, table), truth, weights, total),
      ops.crossEntropy(ops.add(scores, scores), ids(rows, 2), weights, total),
      total,
    ];
  },
  optimisers(ops, noise) {
    const gradient = noise(rows, units);
    const tables = optimizerNames.map(() => noise(rows, units));
    const updates = optimizerNames.map((optimizer, index) =>
      ops.optimizer(tables[index], updateRule({ optimizer, batchSize: 8, l1: 0.1, l2: 0.1 })),
    );
    return () => {
      for (const update of updates)
        for (const touched of [batch, undefined]) update.step(ops.add(gradient, gradient), 0.1, touched);
      return tables;
    };
  },
};

async function resultsOf(check: Check, backend: Backend): Promise<Float32Array[]> {
  const [ops, random] = [await backend.tensorOps(1), new Random(1)];
  const step = check(ops, (rows, columns, size = 1) =>
    ops.parameter(
      rows,
      columns,
      new Float32Array(rows * columns).map(() => size * (2 * random.float() - 1)),
    ),
  );
  let reads: Promise<Float32Array>[] = [];
  ops.tidy(() => void (reads = step().map((matrix) => ops.read(matrix))));
  return Promise.all(reads).finally(() => ops.dispose());
}

/** What a pass at a low rate changes. The order of its updates then matters little. */
async function word2vecChanges(architecture: "skipgram" | "cbow", backend: Backend): Promise<Float32Array[]> {
  const counts = Float64Array.from({ length: 200 }, (_, id) => 400 - id);
  const settings = { architecture, dim: 100, window: 5, negatives: 5, subsample: 0.002 };
  const job = { ...samplingJob(counts, indices(25), 0, settings, 4), largestNoiseShare: 16 };
  const sampler = await backend.negativeSampler(job, 1);
  await sampler.train([{ ids: ids(300, 25), seed: 1, rate: 0.001 }], async () => {});
  const trained = Float32Array.from([...(await sampler.read("inputs")), ...(await sampler.read("outputs"))]);
  await sampler.dispose();
  return [trained.map((value, index) => value - initialWeight(job, index))];
}

const [gpu, cpu] = await Promise.all(
  (["webgpu", "wasm"] as const).map((backend) => openBackend(resolveOptions(backendOptions, { backend }))),
);
const norm = (values: Float32Array) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));

async function report(name: string, limit: number, run: (backend: Backend) => Promise<Float32Array[]>) {
  const [actual, expected] = [await run(gpu), await run(cpu)];
  const errors = expected.map(
    (values, part) => norm(values.map((value, at) => value - actual[part][at])) / norm(values),
  );
  const error = Math.max(...errors);
  console.log(JSON.stringify({ name, error, passed: error < limit }));
}

for (const [name, check] of Object.entries(checks))
  await report(name, 1e-4, (backend) => resultsOf(check, backend));
for (const architecture of ["skipgram", "cbow"] as const)
  await report(architecture, 1e-2, (backend) => word2vecChanges(architecture, backend));
