import { addTo, multiplyAdd, sumLanes, VECTOR } from "../../../../tools/assembly/simd";
import { activated, throughActivation } from "./activation";
import { flush, inRow, pitchOf } from "./lanes";

export function clear(address: usize, bytes: usize): void {
  memory.fill(address, 0, bytes);
}

export function add(first: usize, end: usize, sum: usize, a: usize, b: usize, pitch: usize): void {
  for (let at = first * pitch; at < end * pitch; at += VECTOR)
    v128.store(sum + at, f32x4.add(v128.load(a + at), v128.load(b + at)));
}

export function scale(first: usize, end: usize, matrix: usize, pitch: usize, factor: f32): void {
  for (let at = matrix + first * pitch; at < matrix + end * pitch; at += VECTOR)
    v128.store(at, f32x4.mul(f32x4.splat(factor), v128.load(at)));
}

/** Writes each row's sum of squares to `sums`, as a double. */
export function squaredLengths(first: usize, end: usize, sums: usize, matrix: usize, pitch: usize): void {
  for (let row = first; row < end; row++) {
    let squares = f32x4.splat(0);
    for (let at = matrix + row * pitch, stop = at + pitch; at < stop; at += VECTOR) {
      const values = flush(v128.load(at));
      squares = multiplyAdd(values, values, squares);
    }
    store<f64>(sums + 8 * row, sumLanes(squares));
  }
}

export function sumDoubles(values: usize, count: usize): f64 {
  let sum: f64 = 0;
  for (let index: usize = 0; index < count; index++) sum += load<f64>(values + 8 * index);
  return sum;
}

/** Adds every row to `sums`. Here `first` and `end` count the vectors of a row. */
export function addColumnSums(
  first: usize,
  end: usize,
  sums: usize,
  matrix: usize,
  pitch: usize,
  rows: usize,
): void {
  let row: usize = 0;
  for (; row + 4 <= rows; row += 4, matrix += 4 * pitch) {
    for (let at = first * VECTOR; at < end * VECTOR; at += VECTOR) {
      const upper = f32x4.add(v128.load(matrix + at), v128.load(matrix + pitch + at));
      const lower = f32x4.add(v128.load(matrix + 2 * pitch + at), v128.load(matrix + 3 * pitch + at));
      addTo(sums + at, f32x4.add(upper, lower));
    }
  }
  for (; row < rows; row++, matrix += pitch) {
    for (let at = first * VECTOR; at < end * VECTOR; at += VECTOR) addTo(sums + at, v128.load(matrix + at));
  }
}

/** Copies `count` numbers between matrices whose rows differ in length. It leaves the padding alone. */
export function reshape(to: usize, toColumns: usize, from: usize, fromColumns: usize, count: usize): void {
  const toPadding = pitchOf(toColumns) - 4 * toColumns;
  const fromPadding = pitchOf(fromColumns) - 4 * fromColumns;
  for (let toLeft = toColumns, fromLeft = fromColumns; count > 0; count--, to += 4, from += 4) {
    store<f32>(to, load<f32>(from));
    if (--toLeft == 0) {
      toLeft = toColumns;
      to += toPadding;
    }
    if (--fromLeft == 0) {
      fromLeft = fromColumns;
      from += fromPadding;
    }
  }
}

export function activate(
  first: usize,
  end: usize,
  result: usize,
  matrix: usize,
  columns: usize,
  activation: u32,
): void {
  const pitch = pitchOf(columns);
  for (let row = first * pitch; row < end * pitch; row += pitch) {
    for (let at: usize = 0; at < pitch; at += VECTOR) {
      const values = inline.always(activated(v128.load(matrix + row + at), activation));
      v128.store(result + row + at, v128.and(values, inRow(at, columns)));
    }
  }
}

export function activateGradient(
  first: usize,
  end: usize,
  gradient: usize,
  result: usize,
  upstream: usize,
  pitch: usize,
  activation: u32,
): void {
  for (let at = first * pitch; at < end * pitch; at += VECTOR)
    v128.store(
      gradient + at,
      inline.always(throughActivation(v128.load(result + at), v128.load(upstream + at), activation)),
    );
}

/** `randomAt` of @woodchuck/core, for four indices. */
function randomAt(seed: u32, indices: v128): v128 {
  let bits = i32x4.add(i32x4.splat(seed), i32x4.mul(indices, i32x4.splat(0x9e3779b9)));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 16)), i32x4.splat(0x85ebca6b));
  bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
  return v128.xor(bits, i32x4.shr_u(bits, 16));
}

/** Multiplies a number by 0 if its draw is under `threshold`, or else by `gain`. */
export function dropout(
  first: usize,
  end: usize,
  result: usize,
  matrix: usize,
  columns: usize,
  period: usize,
  seed: u32,
  threshold: u32,
  gain: f32,
): void {
  const pitch = pitchOf(columns);
  for (let row = first; row < end; row++) {
    let indices = i32x4.add(i32x4.splat(i32((row % period) * columns)), i32x4(0, 1, 2, 3));
    for (let at = row * pitch, stop = at + pitch; at < stop; at += VECTOR) {
      const kept = i32x4.ge_u(inline.always(randomAt(seed, indices)), i32x4.splat(threshold));
      v128.store(result + at, f32x4.mul(v128.load(matrix + at), v128.and(f32x4.splat(gain), kept)));
      indices = i32x4.add(indices, i32x4.splat(4));
    }
  }
}
