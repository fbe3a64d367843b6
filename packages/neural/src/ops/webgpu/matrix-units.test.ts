import { needs } from "#testing";
import { Random } from "@woodchuck/core";
import { afterAll, describe, expect, test, vi } from "vitest";
import { hasWebgpu, relativeError } from "../../../test/backends";
import * as exact from "../../../test/definitions";
import { loadDawn } from "../../node/dawn";
import { Gpu } from "./gpu";
import { matrixUnitsOf } from "./matrix-units";
import { openTensorGpu } from "./open-gpu";
import { WebgpuTensorOps } from "./tensor-ops";

// Every product takes the matrix units, and a deep one is split.
vi.mock("./product-plan", async (original) => {
  const { halvesTiling } = await original();
  return {
    halvesTiling,
    PEAKS: 256,
    planProduct({ matrixUnits }, rows, columns, depth) {
      const tiles = Math.ceil(rows / matrixUnits.ROWS) * Math.ceil(columns / matrixUnits.COLUMNS);
      return { tiling: halvesTiling(matrixUnits), tiles, splits: Math.ceil(depth / 32), depthPerSplit: 32 };
    },
  };
});

const requestAdapter = async () => (await loadDawn("unguarded")).requestAdapter();
const found = hasWebgpu && matrixUnitsOf(await requestAdapter());

describe.skipIf(!needs("an adapter with matrix units", !!found))("the matrix units", async () => {
  // A software adapter takes long to compile a full tile.
  const units = found && {
    ...found,
    DOWN: 2,
    ACROSS: 2,
    ROWS: 4 * found.SIDE,
    COLUMNS: 2 * found.SIDE,
    SLAB: found.SIDE,
  };
  const gpu = found && (await Gpu.open(await requestAdapter(), units));
  afterAll(() => gpu.device.destroy());

  const random = new Random(2);
  const noise = (rows, columns, size) =>
    Array.from({ length: rows }, () =>
      Array.from({ length: columns }, () => Math.fround(size * (random.float() - 0.5))),
    );

  async function productOf(a, b, bias, transpose) {
    const ops = new WebgpuTensorOps(gpu);
    const put = (rows) => ops.parameter(rows.length, rows[0].length, Float32Array.from(rows.flat()));
    const [A, B] = [transpose === "a" ? exact.transpose(a) : a, transpose === "b" ? exact.transpose(b) : b];
    const operands = [put(A), put(B), { transpose, bias: bias && put(bias) }];
    let read;
    ops.tidy(() => void (read = ops.read(ops.product(...operands))));
    return read.finally(() => ops.dispose());
  }

  test.each([
    [1, 1, 1, 1, 1],
    [37, 21, 19, 1e-12, 1e7],
    [5, 71, 35, 1e9, 1e-3],
    [3, 5, 2, 0, 1],
  ])("%i × %i by %i columns, of sizes %d and %d, has nearly the precision of 32 bits", async (...sizes) => {
    const [rows, depth, columns, aSize, bSize] = sizes;
    const [a, b] = [noise(rows, depth, aSize), noise(depth, columns, bSize)];
    const bias = noise(1, columns, aSize * bSize || 1);
    const expected = exact.product(a, b).flatMap((row) => row.map((value, at) => value + bias[0][at]));
    for (const transpose of [undefined, "a", "b"])
      expect(relativeError(await productOf(a, b, bias, transpose), expected)).toBeLessThan(2e-6);
  });

  test("a number that is not finite stays so", async () => {
    for (const bad of [NaN, Infinity])
      expect((await productOf([[bad, 1]], [[1], [1]]))[0]).toSatisfy((sum) => !Number.isFinite(sum));
  });

  test("other GPUs do without them, and so does an H100 whose shader does not compile", async () => {
    const named = (device) => async () => {
      const adapter = await requestAdapter();
      const { subgroupMinSize, subgroupMaxSize, subgroupMatrixConfigs } = adapter.info;
      const info = { device, subgroupMinSize, subgroupMaxSize, subgroupMatrixConfigs };
      return Object.defineProperty(adapter, "info", { value: info });
    };
    const pipeline = vi.spyOn(Gpu.prototype, "pipeline").mockImplementation(function () {
      this.device.createShaderModule({ code: "fn main(" });
    });
    for (const [device, tries] of [
      ["nvidia-geforce-rtx-4090", 0],
      ["nvidia-h100-80gb-hbm3", 1],
    ]) {
      const opened = await openTensorGpu(named(device));
      expect([opened.matrixUnits, pipeline.mock.calls.length]).toEqual([undefined, tries]);
      opened.device.destroy();
    }
    pipeline.mockRestore();
  });
});
