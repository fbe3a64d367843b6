import { VECTOR } from "../simd";
import { prefetchRows } from "./prefetch";

// The update rule of `UpdateRule` in src/ops/tensor-ops.ts, in the same symbols. State that a rule
// does not use has the address 0.
let means: usize = 0;
let squares: usize = 0;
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

export function optimizerStep(
  count: usize,
  tableRows: usize,
  shares: usize,
  gradient: usize,
  table: usize,
  rowBytes: usize,
  rate: f32,
  l2: f32,
  l1: f32,
): void {
  if (squares) prefetchRows(squares, tableRows, count, rowBytes);
  if (means) prefetchRows(means, tableRows, count, rowBytes);
  for (let index: usize = 0; index < count; index++) {
    const share = load<f32>(shares + 4 * index);
    let offset = load<usize>(tableRows + 4 * index) * rowBytes;
    for (const end = offset + rowBytes; offset < end; offset += VECTOR, gradient += VECTOR) {
      let w = v128.load(table + offset);
      const g = f32x4.add(v128.load(gradient), f32x4.mul(f32x4.splat(l2 * share), w));
      let step = f32x4.splat(rate);
      if (squares)
        step = f32x4.div(
          step,
          f32x4.add(
            f32x4.sqrt(blend(squares + offset, squareDecay, squareGain, f32x4.mul(g, g))),
            f32x4.splat(epsilon),
          ),
        );
      w = f32x4.sub(w, f32x4.mul(step, means ? blend(means + offset, meanDecay, meanGain, g) : g));
      if (allowed) w = shrink(w, f32x4.mul(step, f32x4.splat(l1 * share)), offset);
      v128.store(table + offset, w);
    }
  }
}
