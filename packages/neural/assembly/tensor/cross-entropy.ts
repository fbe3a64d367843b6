import { addPairs, exp, sigmoid, VECTOR } from "../simd";

// Each kernel returns the summed loss, and writes the gradient of the mean loss.

declare function log(x: f64): f64;

/** Rows of one logit z with class y of 0 or 1: loss ln(1 + e^z) − yz, gradient σ(z) − y. */
export function sigmoidCrossEntropy(rowCount: usize, logits: usize, classes: usize, gradient: usize): f64 {
  let loss: f64 = 0;
  for (let row: usize = 0; row < rowCount; row++) {
    const z = load<f32>(logits + row * VECTOR);
    const y = f32(load<i32>(classes + 4 * row));
    loss += max(z, 0) - y * z + log(1 + f64(f32x4.extract_lane(exp(f32x4.splat(-abs(z))), 0)));
    store<f32>(gradient + row * VECTOR, (f32x4.extract_lane(sigmoid(f32x4.splat(z)), 0) - y) / f32(rowCount));
  }
  return loss;
}

/** Rows of logits z with class y: loss ln Σ e^z − z[y], gradient softmax(z) − onehot(y). */
export function softmaxCrossEntropy(
  rowCount: usize,
  logits: usize,
  classes: usize,
  gradient: usize,
  width: usize,
  rowBytes: usize,
): f64 {
  let loss: f64 = 0;
  for (let row: usize = 0; row < rowCount; row++, logits += rowBytes, gradient += rowBytes) {
    let largest = load<f32>(logits);
    for (let column: usize = 1; column < width; column++) {
      const logit = load<f32>(logits + 4 * column);
      if (logit > largest) largest = logit;
    }
    let sums = f32x4.splat(0);
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      const below = f32x4.sub(v128.load(logits + at), f32x4.splat(largest));
      // Padding is left out, and so are powers so small that their squares would be slow subnormals.
      const counts = v128.andnot(
        i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(i32(4 * width - at))),
        f32x4.lt(below, f32x4.splat(-30)),
      );
      const powers = v128.and(exp(below), counts);
      v128.store(gradient + at, powers);
      sums = f32x4.add(sums, powers);
    }
    const halves = addPairs(sums, sums);
    const total = f32x4.extract_lane(addPairs(halves, halves), 0);
    const scale = f32x4.splat(1 / (total * f32(rowCount)));
    for (let at: usize = 0; at < rowBytes; at += VECTOR)
      v128.store(gradient + at, f32x4.mul(scale, v128.load(gradient + at)));
    const gold = 4 * load<usize>(classes + 4 * row);
    store<f32>(gradient + gold, load<f32>(gradient + gold) - 1 / f32(rowCount));
    loss += log(total) + largest - load<f32>(logits + gold);
  }
  return loss;
}
