// The shared tests of the ops run here too. These reach the paths that only large or awkward jobs take.
import { indices, LimitError, Random } from "@woodchuck/core";
import { describe, expect, test, vi } from "vitest";
import { hasWebgpu, implementations, relativeError } from "../../../test/backends";
import { loadDawn } from "../../node/dawn";
import { Gpu } from "./gpu";

import { planStep } from "./recurrent";
import { WebgpuTensorOps } from "./tensor-ops";

const openGpu = async () => Gpu.open(await (await loadDawn()).requestAdapter());
const [cpu, , , webgpu] = implementations;

async function resultsOf({ open }, prepare) {
  const [ops, random] = [await (await open()).tensorOps(1), new Random(3)];
  const noise = (rows, columns, size = 1) =>
    ops.parameter(
      rows,
      columns,
      new Float32Array(rows * columns).map(() => size * (random.float() - 0.5)),
    );
  const step = prepare(ops, noise);
  let reads;
  ops.tidy(() => void (reads = step().map((matrix) => ops.read(matrix))));
  return Promise.all(reads).finally(() => ops.dispose());
}

async function expectAgreement(prepare) {
  const expected = await resultsOf(cpu, prepare);
  for (const [part, actual] of (await resultsOf(webgpu, prepare)).entries())
    expect(relativeError(actual, expected[part])).toBeLessThan(1e-4);
}

// So that small sizes cross the limits.
vi.mock("./limits", async (original) => ({
  ...(await original()),
  GRID_WIDTH: 3,
  MULTIPROCESSORS: 2,
  MAX_LOGITS: 500,
}));

describe.skipIf(!hasWebgpu)("webgpu", () => {
  test.each([
    [3, 20_001, 5],
    [250, 241, 121],
  ])("a product of %i × %i by %i columns", async (rows, depth, columns) => {
    await expectAgreement((ops, noise) => {
      const [a, b, bias] = [noise(rows, depth), noise(depth, columns), noise(1, columns)];
      return () => [ops.product(a, b, { bias })];
    });
  });

  test("logits in several bands", () =>
    expectAgreement((ops, noise) => {
      const [hidden, total, layer] = [noise(23, 5), noise(1, 1), { table: noise(53, 5), bias: noise(53, 1) }];
      return () => {
        const gradients = ops.outputLoss(hidden, layer, indices(23), { total, scale: 1 });
        return [
          gradients.hidden,
          gradients.table,
          gradients.bias,
          total,
          ops.logProbabilities(hidden, layer, indices(23)),
        ];
      };
    }));

  test("more streams than a workgroup takes", () =>
    expectAgreement((ops, noise) => {
      const layer = {
        cell: "lstm",
        activation: "tanh",
        weights: noise(11, 44),
        state: [noise(35, 11), noise(35, 11)],
      };
      const [projected, upstream] = [noise(105, 44), noise(105, 11)];
      return () => {
        const pass = ops.recurrent(
          layer,
          projected,
          indices(105).map((row) => Number(row % 4 === 1)),
        );
        const gradients = pass.gradients(upstream);
        return [pass.outputs, gradients.projected, gradients.weights, ...layer.state];
      };
    }));

  test("a very long sparse row, and many gradients to clip", () =>
    expectAgreement((ops, noise) => {
      const [table, columns] = [noise(1000, 3), indices(70_000).map((entry) => entry % 1000)];
      const values = Float32Array.from(columns, (column) => column % 7);
      const batch = { rowStarts: Int32Array.of(0, 2, 70_000), columns, values, tableRows: indices(1000) };
      return () => {
        const sums = ops.sparseProduct(batch, table);
        const more = Array.from({ length: 6 }, () => ops.add(table, table));
        return ops.clip([...more, ops.sparseProductGradient(batch, sums), sums], 1);
      };
    }));

  test("a repeated step is one submit, and makes no buffer or bind group", async () => {
    const gpu = await openGpu();
    const ops = new WebgpuTensorOps(gpu);
    const ones = ops.parameter(1, 2, Float32Array.of(1, 1));
    const update = ops.optimizer(ones, { l1: 0, l2: 0 });
    const step = () => ops.tidy(() => update.step(ops.add(ones, ones), 0.25));
    step();
    const spies = [
      vi.spyOn(gpu.device, "createBuffer"),
      vi.spyOn(gpu.device, "createBindGroup"),
      vi.spyOn(gpu.device, "createCommandEncoder"),
    ];
    step();
    expect(spies.map((spy) => spy.mock.calls.length)).toEqual([0, 0, 1]);
    expect([...(await ops.read(ones))]).toEqual([0.25, 0.25]);
    gpu.device.destroy();
  });

  test("a lost device, a failed allocation and a matrix past the limit are errors, never zeros", async () => {
    const gpu = await openGpu();
    expect(() => new WebgpuTensorOps(gpu).parameter(2 ** 20, 2 ** 12)).toThrow(LimitError);

    const starved = new WebgpuTensorOps(gpu);
    const healthy = starved.parameter(1, 1);
    vi.spyOn(gpu, "buffer").mockImplementationOnce(() => Gpu.prototype.buffer.call(gpu, 2 ** 45));
    starved.tidy(() => void starved.add(healthy, healthy));
    await expect(starved.read(healthy)).rejects.toThrow(/ran out of memory|call failed \(Buffer size/);

    const ops = new WebgpuTensorOps(gpu);
    const matrix = ops.parameter(1, 1);
    gpu.device.destroy();
    for (let step = 0; step < 3; step++) ops.tidy(() => void ops.add(matrix, matrix));
    await expect(ops.catchUp()).rejects.toThrow("the GPU was lost");
    await expect(ops.read(matrix)).rejects.toThrow("the GPU was lost");
  });
});

test("a time step fits the smallest limits that WebGPU allows", () => {
  const limits = {
    maxComputeInvocationsPerWorkgroup: 256,
    maxComputeWorkgroupSizeX: 256,
    maxComputeWorkgroupStorageSize: 16384,
  };
  for (const units of [1, 7, 650, 8192]) {
    for (const quads of [1, 5, 9, 4096]) {
      for (const unitsPerGroup of [1, 4]) {
        const { tiling } = planStep(limits, { groups: units, unitsPerGroup, depth: units }, quads);
        const { GROUPS, QUADS, SLICES, TURNS, FIRST_MULTIPLIER } = tiling;
        expect(FIRST_MULTIPLIER).toBeGreaterThanOrEqual(4 * unitsPerGroup * GROUPS * QUADS);
        expect(FIRST_MULTIPLIER + GROUPS * QUADS * SLICES).toBeLessThanOrEqual(256);
        expect(SLICES * TURNS).toBeGreaterThanOrEqual(units);
      }
    }
  }
});
