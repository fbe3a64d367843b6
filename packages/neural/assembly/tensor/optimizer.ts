import { addTo, multiplyAdd, sumLanes, VECTOR } from "../../../../tools/assembly/simd";
import { flushBelow, storeWithin } from "./lanes";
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

/** `rule` holds five addresses and then five floats. */
function useRule(rule: usize): void {
  means = load<usize>(rule);
  squares = load<usize>(rule, 4);
  rowSquares = load<usize>(rule, 8);
  allowed = load<usize>(rule, 12);
  applied = load<usize>(rule, 16);
  meanDecay = load<f32>(rule, 20);
  meanGain = load<f32>(rule, 24);
  squareDecay = load<f32>(rule, 28);
  squareGain = load<f32>(rule, 32);
  epsilon = load<f32>(rule, 36);
}

/** Decay would take a state on into slow subnormals. Below this, m becomes 0 and v stays put. */
const FADED: f32 = 1e-30;

/** decay × state + gain × value */
function blend(state: usize, decay: f32, gain: f32, value: v128): v128 {
  return multiplyAdd(f32x4.splat(decay), v128.load(state), f32x4.mul(f32x4.splat(gain), value));
}

/** Moves `w` towards 0 by the L1 penalty that it is owed, and no further. */
function shrink(w: v128, penalty: v128, offset: usize): v128 {
  const zero = f32x4.splat(0);
  addTo(allowed + offset, penalty);
  const u = v128.load(allowed + offset);
  const q = v128.load(applied + offset);
  const ifPositive = f32x4.pmax(zero, f32x4.sub(w, f32x4.add(u, q)));
  const ifNegative = f32x4.pmin(zero, f32x4.add(w, f32x4.sub(u, q)));
  const shrunk = v128.bitselect(ifPositive, v128.and(ifNegative, f32x4.lt(w, zero)), f32x4.gt(w, zero));
  addTo(applied + offset, f32x4.sub(shrunk, w));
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
 * Changes `gradient`, and uses `scratch` for a float a row. Without `tableRows` the gradient has every row,
 * and without `shares` each is 1. Each stage is a loop over all the rows: in one loop, every row would wait
 * in turn for its sum, its state, a square root and a division.
 */
export function optimizerStep(
  first: usize,
  end: usize,
  rule: usize,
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
  useRule(rule);
  if (l2 != 0 || rowSquares) {
    for (let row = first; row < end; row++) {
      const weights = table + rowOf(tableRows, row) * rowBytes;
      store<f32>(
        scratch + 4 * row,
        penalise(gradient + row * rowBytes, weights, rowBytes, l2 * shareOf(shares, row)),
      );
    }
  }
  if (rowSquares) findRowRates(first, end, tableRows, scratch, rate);
  if (tableRows && squares) prefetchRows(squares, tableRows + 4 * first, end - first, rowBytes);
  if (tableRows && means) prefetchRows(means, tableRows + 4 * first, end - first, rowBytes);
  const hasState = (squares | means | allowed) != 0;
  for (let row = first, g = gradient + first * rowBytes; row < end; row++, g += rowBytes) {
    const offset = rowOf(tableRows, row) * rowBytes;
    const rowRate = rowSquares ? load<f32>(scratch + 4 * row) : rate;
    if (hasState) descendWithState(table, offset, g, rowBytes, rowRate, l1 * shareOf(shares, row));
    else descend(table + offset, g, rowBytes, rowRate);
  }
}

function rowOf(tableRows: usize, row: usize): usize {
  return tableRows ? load<usize>(tableRows + 4 * row) : row;
}

function shareOf(shares: usize, row: usize): f32 {
  return shares ? load<f32>(shares + 4 * row) : 1;
}

/** Replaces each row's squared gradient length in `scratch` with its rate. */
function findRowRates(first: usize, end: usize, tableRows: usize, scratch: usize, rate: f32): void {
  for (let row = first; row < end; row++) {
    const state = rowSquares + 4 * rowOf(tableRows, row);
    const v = squareDecay * load<f32>(state) + squareGain * load<f32>(scratch + 4 * row);
    store<f32>(state, v < FADED ? FADED : v);
    store<f32>(scratch + 4 * row, v);
  }
  for (let at: usize = 4 * first; at < 4 * end; at += VECTOR)
    inline.always(storeWithin(scratch + at, adapt(rate, v128.load(scratch + at)), 4 * end - at));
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
    let m = v128.load(gradient);
    let step = f32x4.splat(rate);
    if (squares) {
      const v = f32x4.pmax(
        blend(squares + offset, squareDecay, squareGain, f32x4.mul(m, m)),
        f32x4.splat(FADED),
      );
      v128.store(squares + offset, v);
      step = adapt(rate, v);
    }
    if (means) {
      m = flushBelow(blend(means + offset, meanDecay, meanGain, m), FADED);
      v128.store(means + offset, m);
    }
    let w = f32x4.sub(v128.load(table + offset), f32x4.mul(step, m));
    if (allowed) w = inline.always(shrink(w, f32x4.mul(step, f32x4.splat(l1)), offset));
    v128.store(table + offset, w);
  }
}
