import type { Constants, Gpu } from "./gpu";
import { GRID_WIDTH, MULTIPROCESSORS } from "./limits";
import type { MatrixUnits } from "./matrix-units";

/** A way to multiply. Its times are microseconds on an H100, for one tile on one multiprocessor. */
interface Tiling {
  readonly shader: "product" | "halves";
  readonly constants: Constants & Record<"ROWS" | "COLUMNS" | "SLAB", number>;
  readonly timePerTile: number;
  readonly timePerDepth: number;
}

/** The workgroups of peaks.wgsl. */
export const PEAKS = Math.min(256, GRID_WIDTH);

export function halvesTiling(units: MatrixUnits): Tiling {
  const { ROWS, COLUMNS, SLAB, SIDE, DOWN, ACROSS, SUBGROUP } = units;
  const loadsPerLine = SLAB / 2 / (DOWN * ACROSS * SUBGROUP);
  const constants = {
    ...units,
    PEAKS,
    TALL: ROWS / DOWN / SIDE,
    WIDE: COLUMNS / ACROSS / SIDE,
    A_LOADS: ROWS * loadsPerLine,
    B_LOADS: COLUMNS * loadsPerLine,
  };
  const area = (ROWS * COLUMNS) / 128 ** 2;
  return { shader: "halves", constants, timePerTile: 3 * area, timePerDepth: 0.03 * area };
}

function tilingsOf({ isSoftware, matrixUnits }: Pick<Gpu, "isSoftware" | "matrixUnits">): Tiling[] {
  const constants = { ROWS: 64, COLUMNS: 64, SLAB: 16, IS_SOFTWARE: isSoftware };
  return [
    { shader: "product", constants, timePerTile: 1, timePerDepth: 0.042 },
    ...(matrixUnits ? [halvesTiling(matrixUnits)] : []),
  ];
}

const MAX_SPLITS = 33;
const MAX_PARTIAL_NUMBERS = 2 ** 24;
/** With the host's share. */
const DISPATCH_TIME = 5;
/** To read one number in a pass of its own. */
const TIME_PER_NUMBER = 2e-6;

/** The tiling, and the split of the depth, that keep the most multiprocessors busy. */
export function planProduct(
  gpu: Pick<Gpu, "isSoftware" | "matrixUnits">,
  rows: number,
  columns: number,
  depth: number,
) {
  const plans = tilingsOf(gpu).map((tiling) => {
    const { ROWS, COLUMNS, SLAB } = tiling.constants;
    const tiles = Math.ceil(rows / ROWS) * Math.ceil(columns / COLUMNS);
    const scaling =
      tiling.shader === "halves" ? DISPATCH_TIME + (rows + columns) * depth * TIME_PER_NUMBER : 0;
    const mostSplits = Math.min(MAX_SPLITS, Math.ceil(depth / SLAB), MAX_PARTIAL_NUMBERS / (rows * columns));
    let best = { tiling, tiles, splits: 0, depthPerSplit: 0, time: Infinity };
    for (let wanted = 1; wanted <= Math.max(1, mostSplits); wanted++) {
      const depthPerSplit = SLAB * Math.ceil(depth / wanted / SLAB);
      const splits = Math.ceil(depth / depthPerSplit);
      const waves = Math.ceil((tiles * splits) / MULTIPROCESSORS);
      const summing = splits > 1 ? DISPATCH_TIME + splits * rows * columns * TIME_PER_NUMBER : 0;
      const time = scaling + waves * (tiling.timePerTile + depthPerSplit * tiling.timePerDepth) + summing;
      if (time < best.time) best = { tiling, tiles, splits, depthPerSplit, time };
    }
    return best;
  });
  return plans.reduce((best, plan) => (plan.time < best.time ? plan : best));
}
