import { type GpuMatrix, sizeOf } from "./memory";
import { LANES, MULTIPROCESSORS } from "./limits";
import type { Recorder } from "./recorder";

/** Whole rows of a matrix, which begin `start` numbers into its buffer. */
export type Rows = GpuMatrix & { readonly start?: number };

export const rowsOf = (matrix: GpuMatrix, first: number, rows: number): Rows => ({
  ...matrix,
  rows,
  start: first * matrix.columns,
});

interface Finish {
  readonly bias?: GpuMatrix;
  /** Adds to what the result holds. */
  readonly accumulates?: boolean;
}

/** The depth that a workgroup stages at once. */
const SLAB = 8;

/** Desktop drivers reset a GPU that one dispatch keeps busy for two seconds, so a long product is cut along its depth. */
const MAX_MULTIPLY_ADDS = 2 ** 34;
/** Mesa's software adapter ends a shader, unannounced, after 65,535 turns of its loops. */
const MAX_DEPTH = 2 ** 14;
const MAX_PARTIAL_NUMBERS = 2 ** 24;

const SPLITS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 32];

/** A rough model of a large GPU, in microseconds. The smaller tile loads twice as much for each multiplication. */
const TILES = [
  { tile: 128, warps: 8, timePerDepth: 0.06 },
  { tile: 64, warps: 2, timePerDepth: 0.072 },
];
const SCHEDULERS = 4;
/** With fewer warps than this, a scheduler waits for memory. */
const BUSY_WARPS = 1.5;
const DISPATCH_TIME = 4;
const TIME_PER_PARTIAL = 4e-6;

/** The tile, and the split of the depth, that keep the most multiprocessors busy. */
export function planProduct(rows: number, columns: number, depth: number) {
  let best = { tile: 0, tiles: 0, splits: 0, depthPerSplit: 0, time: Infinity };
  for (const { tile, warps, timePerDepth } of TILES) {
    const tiles = Math.ceil(rows / tile) * Math.ceil(columns / tile);
    for (const wanted of SPLITS) {
      if (wanted > 1 && wanted * rows * columns > MAX_PARTIAL_NUMBERS) break;
      const depthPerSplit = SLAB * Math.ceil(depth / wanted / SLAB);
      const splits = Math.ceil(depth / depthPerSplit);
      const queued = Math.ceil((Math.ceil((tiles * splits) / MULTIPROCESSORS) * warps) / SCHEDULERS);
      const summing = splits > 1 ? DISPATCH_TIME + splits * rows * columns * TIME_PER_PARTIAL : 0;
      const time = Math.max(queued, BUSY_WARPS) * depthPerSplit * timePerDepth + summing;
      if (time < best.time) best = { tile, tiles, splits, depthPerSplit, time };
    }
  }
  return best;
}

/** result = a × b, with at most one of them transposed. */
export function multiply(
  recorder: Recorder,
  [a, b, result]: readonly [Rows, Rows, Rows],
  { transpose, ...finish }: Finish & { transpose?: "a" | "b" } = {},
): void {
  const { rows, columns } = result;
  const depth = transpose === "a" ? a.rows : a.columns;
  const depthAtOnce = Math.min(MAX_DEPTH, Math.ceil(MAX_MULTIPLY_ADDS / sizeOf(result)));
  for (let depthStart = 0; depthStart < depth; depthStart += depthAtOnce) {
    const depthEnd = Math.min(depth, depthStart + depthAtOnce);
    const { tile, tiles, splits, depthPerSplit } = planProduct(rows, columns, depthEnd - depthStart);
    const constants = {
      TILE: tile,
      SLAB,
      IS_SOFTWARE: recorder.gpu.isSoftware,
      A_ALONG_DEPTH: transpose !== "a",
      B_ALONG_DEPTH: transpose === "b",
    };
    const ending: Finish = depthStart === 0 ? finish : { accumulates: true };
    const output: Rows = splits > 1 ? recorder.memory.temporary(splits, rows * columns) : result;
    const { bias, accumulates }: Finish = splits > 1 ? {} : ending;
    const args = {
      rows,
      columns,
      aStart: a.start,
      aPitch: a.columns,
      bStart: b.start,
      bPitch: b.columns,
      resultStart: output.start,
      depthStart,
      depthEnd,
      depthPerSplit,
      slab: SLAB,
      hasBias: bias !== undefined,
      accumulates,
    };
    recorder.dispatch(recorder.program("product", constants), [a, b, bias, output], args, tiles, splits);
    if (splits > 1) sumColumns(recorder, output, result, ending);
  }
}

/** A column this tall is shared among lanes. */
const TALL = 64;
const TALL_SLICES = 16;

export function sumColumns(
  recorder: Recorder,
  matrix: GpuMatrix,
  result: Rows,
  { bias, accumulates }: Finish = {},
): void {
  const { rows, columns } = matrix;
  const slices = rows < TALL ? 1 : TALL_SLICES;
  const args = { rows, columns, resultStart: result.start, biasLength: bias && sizeOf(bias), accumulates };
  const workgroups = Math.ceil((columns * slices) / LANES);
  recorder.dispatch(recorder.program("sums", { SLICES: slices }), [matrix, bias, result], args, workgroups);
}
