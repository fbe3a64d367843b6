import type { Random } from "@woodchuck/core";

const ITERATIONS = 6;
/** Centres are fitted on at most this many rows for each. */
const ROWS_PER_CENTRE = 64;

/** Rows of unit length. */
export interface UnitRows {
  readonly values: Float32Array;
  readonly dim: number;
}

/** Scales each row to length 1, in place. */
export function normalizeRows({ values, dim }: UnitRows): void {
  for (let row = 0; row < values.length; row += dim) {
    let squares = 0;
    for (let at = row; at < row + dim; at++) squares += values[at] * values[at];
    const scale = squares > 0 ? 1 / Math.sqrt(squares) : 0;
    for (let at = row; at < row + dim; at++) values[at] *= scale;
  }
}

/** Spherical k-means: the cluster of each of the rows `members`, by cosine. `k` must be a multiple of 4. */
export function kMeans(rows: UnitRows, members: Int32Array, k: number, random: Random): Uint8Array {
  const { values, dim } = rows;
  const sample = random.shuffle(members.slice(0, 4 * ROWS_PER_CENTRE * k)).subarray(0, ROWS_PER_CENTRE * k);
  let centres = new Float32Array(k * dim);
  sample
    .subarray(0, k)
    .forEach((row, centre) => centres.set(values.subarray(row * dim, (row + 1) * dim), centre * dim));
  for (let iteration = 0; iteration < ITERATIONS && sample.length > k; iteration++) {
    const sums = new Float32Array(k * dim);
    for (const row of sample) {
      const sum = nearest(rows, row, centres) * dim;
      for (let at = 0; at < dim; at++) sums[sum + at] += values[row * dim + at];
    }
    normalizeRows({ values: (centres = sums), dim });
  }
  return Uint8Array.from(members, (row) => nearest(rows, row, centres));
}

/** Four centres at a time, so that each of the row's numbers is read once for them all. */
function nearest({ values, dim }: UnitRows, row: number, centres: Float32Array): number {
  let best = 0;
  let highest = -Infinity;
  for (let centre = 0; centre * dim < centres.length; centre += 4) {
    let a = 0,
      b = 0,
      c = 0,
      d = 0;
    for (let at = centre * dim, from = row * dim, end = from + dim; from < end; at++, from++) {
      const value = values[from];
      a += value * centres[at];
      b += value * centres[at + dim];
      c += value * centres[at + 2 * dim];
      d += value * centres[at + 3 * dim];
    }
    const most = Math.max(a, b, c, d);
    if (most <= highest) continue;
    highest = most;
    best = centre + (most === a ? 0 : most === b ? 1 : most === c ? 2 : 3);
  }
  return best;
}
