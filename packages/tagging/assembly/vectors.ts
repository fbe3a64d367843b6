// Arithmetic on long vectors, for L-BFGS. A kernel takes a range of blocks, and writes a sum for each block, as a
// double in `sums`. Adding those in order gives the same total however the blocks were shared out.
import { multiplyAdd, sumLanes, VECTOR } from "../../../tools/assembly/simd";

const BLOCK: usize = 4096;

function storeSum(sums: usize, block: usize, lanes: v128): void {
  store<f64>(sums + 8 * block, sumLanes(lanes));
}

/** Sums x · y. */
export function dot(first: usize, end: usize, sums: usize, x: usize, y: usize): void {
  for (let block = first; block < end; block++) {
    let sum = f32x4.splat(0);
    for (let at = block * BLOCK; at < (block + 1) * BLOCK; at += VECTOR)
      sum = multiplyAdd(v128.load(x + at), v128.load(y + at), sum);
    storeSum(sums, block, sum);
  }
}

/** target = a x + b y. Sums target · probe. */
export function combine(
  first: usize,
  end: usize,
  sums: usize,
  target: usize,
  a: f32,
  x: usize,
  b: f32,
  y: usize,
  probe: usize,
): void {
  const xScale = f32x4.splat(a);
  const yScale = f32x4.splat(b);
  for (let block = first; block < end; block++) {
    let sum = f32x4.splat(0);
    for (let at = block * BLOCK; at < (block + 1) * BLOCK; at += VECTOR) {
      const value = multiplyAdd(xScale, v128.load(x + at), f32x4.mul(yScale, v128.load(y + at)));
      v128.store(target + at, value);
      sum = multiplyAdd(value, v128.load(probe + at), sum);
    }
    storeSum(sums, block, sum);
  }
}

/** target = a x y, item by item. Sums target · probe. */
export function multiply(
  first: usize,
  end: usize,
  sums: usize,
  target: usize,
  a: f32,
  x: usize,
  y: usize,
  probe: usize,
): void {
  const scale = f32x4.splat(a);
  for (let block = first; block < end; block++) {
    let sum = f32x4.splat(0);
    for (let at = block * BLOCK; at < (block + 1) * BLOCK; at += VECTOR) {
      const value = f32x4.mul(scale, f32x4.mul(v128.load(x + at), v128.load(y + at)));
      v128.store(target + at, value);
      sum = multiplyAdd(value, v128.load(probe + at), sum);
    }
    storeSum(sums, block, sum);
  }
}

/** The steepest slope of f + l1 ‖x‖₁, given the gradient of f. At 0 the penalty cancels up to l1 of it. */
export function pseudoGradient(
  first: usize,
  end: usize,
  sums: usize,
  target: usize,
  x: usize,
  gradient: usize,
  l1: f32,
): void {
  const zero = f32x4.splat(0);
  const up = f32x4.splat(l1);
  const down = f32x4.splat(-l1);
  for (let at = first * BLOCK; at < end * BLOCK; at += VECTOR) {
    const weight = v128.load(x + at);
    const slope = v128.load(gradient + at);
    const atZero = f32x4.pmax(down, f32x4.pmin(up, f32x4.neg(slope)));
    const penalty = v128.bitselect(
      atZero,
      v128.bitselect(up, down, f32x4.gt(weight, zero)),
      f32x4.eq(weight, zero),
    );
    v128.store(target + at, f32x4.add(slope, penalty));
  }
}

/** Zeroes the items of `direction` that would leave 0 on the side where the objective rises. Sums direction · slope. */
export function keepDescending(
  first: usize,
  end: usize,
  sums: usize,
  direction: usize,
  x: usize,
  slope: usize,
): void {
  const zero = f32x4.splat(0);
  for (let block = first; block < end; block++) {
    let sum = zero;
    for (let at = block * BLOCK; at < (block + 1) * BLOCK; at += VECTOR) {
      const change = f32x4.mul(v128.load(direction + at), v128.load(slope + at));
      const kept = v128.or(f32x4.lt(change, zero), f32x4.ne(v128.load(x + at), zero));
      v128.store(direction + at, v128.and(v128.load(direction + at), kept));
      sum = f32x4.add(sum, v128.and(change, kept));
    }
    storeSum(sums, block, sum);
  }
}

/** target = x + step × direction, with 0 for an item that would change sign. Sums ‖target‖₁. */
export function stepWithinOrthant(
  first: usize,
  end: usize,
  sums: usize,
  target: usize,
  x: usize,
  step: f32,
  direction: usize,
): void {
  const scale = f32x4.splat(step);
  for (let block = first; block < end; block++) {
    let sum = f32x4.splat(0);
    for (let at = block * BLOCK; at < (block + 1) * BLOCK; at += VECTOR) {
      const from = v128.load(x + at);
      const to = multiplyAdd(scale, v128.load(direction + at), from);
      const value = v128.andnot(to, f32x4.lt(f32x4.mul(from, to), f32x4.splat(0)));
      v128.store(target + at, value);
      sum = f32x4.add(sum, f32x4.abs(value));
    }
    storeSum(sums, block, sum);
  }
}

/** Turns second derivatives h into step sizes 1 / (h + floor). */
export function precondition(first: usize, end: usize, sums: usize, x: usize, floor: f32): void {
  for (let at = x + first * BLOCK; at < x + end * BLOCK; at += VECTOR)
    v128.store(at, f32x4.div(f32x4.splat(1), f32x4.add(v128.load(at), f32x4.splat(floor))));
}
