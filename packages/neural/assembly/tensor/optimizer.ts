import { addTo, multiplyAdd, sumLanes, VECTOR } from "../simd";
import { prefetchRows } from "./prefetch";

// The update rule of `UpdateRule` in src/ops/tensor-ops.ts, in the same symbols. State that a rule
// does not use has the address 0.
let means: usize = 0;
let squares: usize = 0;
let rowSquares: usize = 0;
let allowed: usize = 0;
let applied: usize = 0;
let meanDecay: f32 = 0;
let meanGain: f32 = 0;
let squareDecay: f32 = 0;
let squareGain: f32 = 0;
let epsilon: f32 = 0;

export function configureOptimizer(
  m: usize,
  v: usize,
  rowV: usize,
  u: usize,
  q: usize,
  mDecay: f32,
  mGain: f32,
  vDecay: f32,
  vGain: f32,
  floor: f32,
): void {
  means = m;
  squares = v;
  rowSquares = rowV;
  allowed = u;
  applied = q;
  meanDecay = mDecay;
  meanGain = mGain;
  squareDecay = vDecay;
  squareGain = vGain;
  epsilon = floor;
}

/** state ← decay × state + gain × value */
function blend(address: usize, decay: f32, gain: f32, value: v128): v128 {
  const blended = f32x4.add(
    f32x4.mul(f32x4.splat(decay), v128.load(address)),
    f32x4.mul(f32x4.splat(gain), value),
  );
  v128.store(address, blended);
  return blended;
}

/** Moves `w` towards 0 by the L1 penalty that it is owed, and no further. */
function shrink(w: v128, penalty: v128, offset: usize): v128 {
  const zero = f32x4.splat(0);
  const u = blend(allowed + offset, 1, 1, penalty);
  const q = v128.load(applied + offset);
  const ifPositive = f32x4.pmax(zero, f32x4.sub(w, f32x4.add(u, q)));
  const ifNegative = f32x4.pmin(zero, f32x4.add(w, f32x4.sub(u, q)));
  const shrunk = v128.bitselect(ifPositive, v128.and(ifNegative, f32x4.lt(w, zero)), f32x4.gt(w, zero));
  blend(applied + offset, 1, 1, f32x4.sub(shrunk, w));
  return shrunk;
}

/** Adds the L2 penalty to a row's gradient in place, and returns its squared length. */
function penalise(gradient: usize, weights: usize, rowBytes: usize, l2: f32): f32 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < rowBytes; at += VECTOR) {
    const g = multiplyAdd(f32x4.splat(l2), v128.load(weights + at), v128.load(gradient + at));
    v128.store(gradient + at, g);
    sums = multiplyAdd(g, g, sums);
  }
  return sumLanes(sums);
}

/**
 * Changes `gradient`, and uses `scratch` for a float a row. Each stage is a loop over all the rows:
 * in one loop, every row would wait in turn for its sum, its state, a square root and a division.
 */
export function optimizerStep(
  count: usize,
  tableRows: usize,
  shares: usize,
  gradient: usize,
  scratch: usize,
  table: usize,
  rowBytes: usize,
  rate: f32,
  l2: f32,
  l1: f32,
): void {
  const end: usize = 4 * count;
  for (let at: usize = 0, g = gradient; at < end; at += 4, g += rowBytes) {
    const weights = table + load<usize>(tableRows + at) * rowBytes;
    store<f32>(scratch + at, penalise(g, weights, rowBytes, l2 * load<f32>(shares + at)));
  }
  findRowRates(end, tableRows, scratch, rate);
  if (!(squares | means | allowed)) {
    for (let at: usize = 0, g = gradient; at < end; at += 4, g += rowBytes)
      descend(table + load<usize>(tableRows + at) * rowBytes, g, rowBytes, load<f32>(scratch + at));
    return;
  }
  if (squares) prefetchRows(squares, tableRows, count, rowBytes);
  if (means) prefetchRows(means, tableRows, count, rowBytes);
  for (let at: usize = 0, g = gradient; at < end; at += 4, g += rowBytes) {
    const offset = load<usize>(tableRows + at) * rowBytes;
    descendWithState(table, offset, g, rowBytes, load<f32>(scratch + at), l1 * load<f32>(shares + at));
  }
}

/** Replaces each row's squared gradient length in `scratch` with its rate. */
function findRowRates(end: usize, tableRows: usize, scratch: usize, rate: f32): void {
  if (!rowSquares) {
    for (let at: usize = 0; at < end; at += VECTOR) v128.store(scratch + at, f32x4.splat(rate));
    return;
  }
  for (let at: usize = 0; at < end; at += 4) {
    const state = rowSquares + 4 * load<usize>(tableRows + at);
    const v = squareDecay * load<f32>(state) + squareGain * load<f32>(scratch + at);
    store<f32>(state, v);
    store<f32>(scratch + at, v);
  }
  for (let at: usize = 0; at < end; at += VECTOR)
    v128.store(scratch + at, adapt(rate, v128.load(scratch + at)));
}

/** rate / (√v + epsilon) */
function adapt(rate: f32, v: v128): v128 {
  return f32x4.div(f32x4.splat(rate), f32x4.add(f32x4.sqrt(v), f32x4.splat(epsilon)));
}

function descend(weights: usize, gradient: usize, rowBytes: usize, step: f32): void {
  for (let at: usize = 0; at < rowBytes; at += VECTOR)
    addTo(weights + at, f32x4.mul(f32x4.splat(-step), v128.load(gradient + at)));
}

/** The update of a rule that keeps state for each weight. */
function descendWithState(
  table: usize,
  offset: usize,
  gradient: usize,
  rowBytes: usize,
  rate: f32,
  l1: f32,
): void {
  for (const end = offset + rowBytes; offset < end; offset += VECTOR, gradient += VECTOR) {
    const g = v128.load(gradient);
    const step = squares
      ? adapt(rate, blend(squares + offset, squareDecay, squareGain, f32x4.mul(g, g)))
      : f32x4.splat(rate);
    const m = means ? blend(means + offset, meanDecay, meanGain, g) : g;
    let w = f32x4.sub(v128.load(table + offset), f32x4.mul(step, m));
    if (allowed) w = shrink(w, f32x4.mul(step, f32x4.splat(l1)), offset);
    v128.store(table + offset, w);
  }
}
