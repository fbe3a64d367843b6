import { addTo, exp, sumLanes, VECTOR } from "../../../../tools/assembly/simd";
import { pitchOf } from "./lanes";

export declare function log(x: f64): f64;

/** Probabilities under e to this power count for nothing, and their squares would be slow subnormals. */
export const NEGLIGIBLE: f32 = -30;

/** Floats are summed for this many bytes at a time, since a long row would lose its small terms. */
const RUN: usize = 1024;

/** The sum of the powers that `exponentiate` last wrote. */
export let powerSum: f64 = 0;

/** Writes e^(z − max z) for a row of logits z, and returns ln Σ e^z. It fills the logits' padding with −∞. */
export function exponentiate(powers: usize, logits: usize, width: usize): f64 {
  const pitch = pitchOf(width);
  for (let at: usize = 4 * width; at < pitch; at += 4) store<f32>(logits + at, -Infinity);
  let peaks = v128.load(logits);
  for (let at = VECTOR; at < pitch; at += VECTOR) peaks = f32x4.pmax(peaks, v128.load(logits + at));
  peaks = f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 2, 3, 0, 1));
  const largest = f32x4.extract_lane(f32x4.pmax(peaks, v128.shuffle<f32>(peaks, peaks, 1, 0, 3, 2)), 0);
  let total: f64 = 0;
  for (let at: usize = 0; at < pitch;) {
    let sums = f32x4.splat(0);
    for (const stop = min(at + RUN, pitch); at < stop; at += VECTOR) {
      const below = f32x4.sub(v128.load(logits + at), f32x4.splat(largest));
      const power = v128.andnot(inline.always(exp(below)), f32x4.lt(below, f32x4.splat(NEGLIGIBLE)));
      v128.store(powers + at, power);
      sums = f32x4.add(sums, power);
    }
    total += sumLanes(sums);
  }
  powerSum = total;
  return log(total) + largest;
}

/**
 * Writes each row's loss, ln Σ e^z − z[target], to `losses` as a double. With `wantsGradient`, the logits
 * become scale × (softmax(z) − onehot(target)). `offsets` may be the address 0.
 */
export function softmaxRows(
  first: usize,
  end: usize,
  logits: usize,
  width: usize,
  targets: usize,
  losses: usize,
  offsets: usize,
  wantsGradient: bool,
  scale: f32,
): void {
  const pitch = pitchOf(width);
  for (let row = first; row < end; row++) {
    const z = logits + row * pitch;
    const target = load<i32>(targets + 4 * row);
    if (target < 0) {
      store<f64>(losses + 8 * row, 0);
      memory.fill(z, 0, pitch);
      continue;
    }
    const gold = z + 4 * target;
    const goldLogit = load<f32>(gold);
    if (offsets) {
      for (let at: usize = 0; at < pitch; at += VECTOR) addTo(z + at, v128.load(offsets + at));
      store<f32>(gold, goldLogit);
    }
    store<f64>(losses + 8 * row, exponentiate(z, z, width) - goldLogit);
    if (!wantsGradient) continue;
    const factor = f32x4.splat(f32(scale / powerSum));
    for (let at = z; at < z + pitch; at += VECTOR) v128.store(at, f32x4.mul(factor, v128.load(at)));
    store<f32>(gold, load<f32>(gold) - scale);
  }
}
