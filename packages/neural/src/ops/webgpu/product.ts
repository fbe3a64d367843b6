import { type GpuMatrix, sizeOf } from "./memory";
import { LANES } from "./limits";
import { PEAKS, planProduct } from "./product-plan";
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

/** Desktop drivers reset a GPU that one dispatch keeps busy for two seconds, so a long product is cut along its depth. */
const MAX_MULTIPLY_ADDS = 2 ** 34;
/** Mesa's software adapter ends a shader, unannounced, after 65,535 turns of its loops. */
const MAX_DEPTH = 2 ** 14;

const lastOf = (matrix: Rows) => (matrix.start ?? 0) + sizeOf(matrix) - 1;

/** The exponents by which halves.wgsl scales its two matrices. */
function findPeaks(recorder: Recorder, a: Rows, b: Rows): GpuMatrix {
  const peaks = recorder.memory.temporary(PEAKS, 2);
  const args = { aStart: a.start, aLast: lastOf(a), bStart: b.start, bLast: lastOf(b) };
  recorder.dispatch(recorder.program("peaks", { ...recorder.gpu.matrixUnits }), [a, b, peaks], args, PEAKS);
  return peaks;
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
  let peaks: GpuMatrix | undefined;
  for (let depthStart = 0; depthStart < depth; depthStart += depthAtOnce) {
    const depthEnd = Math.min(depth, depthStart + depthAtOnce);
    const { tiling, tiles, splits, depthPerSplit } = planProduct(
      recorder.gpu,
      rows,
      columns,
      depthEnd - depthStart,
    );
    const program = recorder.program(tiling.shader, {
      A_ALONG_DEPTH: transpose !== "a",
      B_ALONG_DEPTH: transpose === "b",
      ...tiling.constants,
    });
    if (tiling.shader === "halves") peaks ??= findPeaks(recorder, a, b);
    const ending: Finish = depthStart === 0 ? finish : { accumulates: true };
    const output: Rows = splits > 1 ? recorder.memory.temporary(splits, rows * columns) : result;
    const { bias, accumulates }: Finish = splits > 1 ? {} : ending;
    const args = {
      rows,
      columns,
      aStart: a.start,
      aPitch: a.columns,
      aLast: lastOf(a),
      bStart: b.start,
      bPitch: b.columns,
      bLast: lastOf(b),
      resultStart: output.start,
      depthStart,
      depthEnd,
      depthPerSplit,
      slab: tiling.constants.SLAB,
      hasBias: bias !== undefined,
      accumulates,
    };
    recorder.dispatch(program, [a, b, bias, output, peaks], args, tiles, splits);
    if (splits > 1) sumColumns(recorder, output, result, ending);
  }
}

/** A column this tall is shared among lanes. */
const TALL = 64;
const TALL_SLICES = 32;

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
