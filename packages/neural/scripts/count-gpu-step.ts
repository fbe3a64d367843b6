// Counts the work in a training step of each preset, and times the host's share of it. It needs no GPU: Dawn's null
// backend checks and records every call, and runs nothing. So the time leaves out a real driver's.
import { Random, randomAt } from "@woodchuck/core";
import { create, globals } from "webgpu";
import { Batch } from "../src/language/batch";
import { Backpropagation } from "../src/language/gradients";
import { Network } from "../src/language/network";
import type { TensorOps } from "../src/ops/tensor-ops";
import { Gpu } from "../src/ops/webgpu/gpu";
import { type GpuMatrix, sizeOf } from "../src/ops/webgpu/memory";
import { Recorder } from "../src/ops/webgpu/recorder";
import { WebgpuTensorOps } from "../src/ops/webgpu/tensor-ops";
import { rnnlmArchitecture } from "../src/rnnlm/architecture";

const [WORDS, STREAMS, TIMED_STEPS] = [10_000, 20, 2000];

Object.assign(globalThis, globals);
const dawn = create(["backend=null"]);
const adapter = await dawn.requestAdapter();
if (!adapter) throw new Error("This Dawn has no null backend.");
const gpu = await Gpu.open(adapter);

/** Counts what `step` dispatches. A time step moves its weights, and any other dispatch each of its matrices once. */
function count(step: () => void) {
  const counts = { dispatches: 0, timeSteps: 0, productGflop: 0, megabytes: 0 };
  const original = Object.getOwnPropertyDescriptors(Recorder.prototype).dispatch;
  Recorder.prototype.dispatch = (_, buffers, args) => {
    const moved = ("time" in args ? buffers.slice(0, 1) : buffers) as (GpuMatrix | undefined)[];
    const rows = "tableRows" in args && args.tableRows !== undefined ? moved[0]?.rows : undefined;
    const depth = Number(args.depthEnd ?? 0) - Number(args.depthStart ?? 0);
    counts.dispatches++;
    counts.timeSteps += Number("time" in args);
    if (depth > 0) counts.productGflop += 2e-9 * depth * Number(args.rows) * Number(args.columns);
    for (const matrix of moved) {
      // Sparse ops touch only some of a table's rows.
      const most = rows !== undefined || "sources" in args ? Number(args.count) : Infinity;
      if (matrix) counts.megabytes += 4e-6 * Math.min(most, sizeOf(matrix));
    }
  };
  step();
  Object.defineProperty(Recorder.prototype, "dispatch", original);
  return counts;
}

for (const [preset, units, steps, dropout] of [
  ["small", 200, 20, 0],
  ["medium", 650, 35, 0.5],
] as const) {
  const ops: TensorOps = new WebgpuTensorOps(gpu);
  const architecture = rnnlmArchitecture({ layers: 2, units, tied: false }, WORDS);
  const zeros = architecture.parameters.map(
    (shape) => [shape.name, new Float32Array(sizeOf(shape))] as const,
  );
  const network = new Network(ops, architecture, Object.fromEntries(zeros));
  const [backpropagation, memory] = [new Backpropagation(network, dropout), network.createMemory(STREAMS)];
  const names = Object.keys(network.parameters);
  const optimizers = names.map((name) => ops.optimizer(network.parameters[name], { l1: 0, l2: 0 }));
  const step = (seed: number) =>
    ops.tidy(() => {
      const batch = new Batch(STREAMS, steps, 1, { startId: 0 });
      batch.inputs.forEach(
        (_, row) => (batch.inputs[row] = batch.targets[row] = randomAt(seed, row) % WORDS),
      );
      const { gradients, tableRows } = backpropagation.gradientsOf(batch, memory, new Random(seed));
      const clipped = ops.clip(
        names.map((name) => gradients[name]),
        1,
      );
      names.forEach((name, index) => {
        const rows = tableRows[name];
        optimizers[index].step(clipped[index], 1, rows && { tableRows: rows });
      });
    });

  const times: number[] = [];
  for (let seed = 0; seed < TIMED_STEPS; seed++) {
    const startedAt = performance.now();
    step(seed);
    await ops.catchUp();
    times.push(performance.now() - startedAt);
  }
  console.log(preset, {
    ...count(() => step(0)),
    hostMilliseconds: times.sort((a, b) => a - b)[TIMED_STEPS / 2],
  });
  ops.dispose();
}
// Dawn must outlive its devices.
gpu.device.destroy();
await dawn.requestAdapter();
