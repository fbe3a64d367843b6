import { exp, sigmoid, sumLanes, VECTOR } from "../../../../tools/assembly/simd";
import { inRow } from "./lanes";
import { exponentiate, log, NEGLIGIBLE, powerSum } from "./softmax";

// Each kernel returns the summed loss, and writes the gradient of the mean loss. `weights` has
// a factor for each class or label.

/** ln(1 + e^z) */
function softplus(z: f32): f64 {
  return max(z, 0) + log(1 + f64(f32x4.extract_lane(exp(f32x4.splat(-abs(z))), 0)));
}

function probability(z: f32): f32 {
  return f32x4.extract_lane(sigmoid(f32x4.splat(max(z, NEGLIGIBLE))), 0);
}

/** Rows of one logit z with class y of 0 or 1: loss ln(1 + e^z) − yz, gradient σ(z) − y. */
export function sigmoidCrossEntropy(
  rowCount: usize,
  logits: usize,
  classes: usize,
  weights: usize,
  gradient: usize,
): f64 {
  let loss: f64 = 0;
  for (let row: usize = 0; row < rowCount; row++) {
    const z = load<f32>(logits + row * VECTOR);
    const y = load<usize>(classes + 4 * row);
    const weight = load<f32>(weights + 4 * y);
    loss += weight * (softplus(z) - f32(y) * z);
    store<f32>(gradient + row * VECTOR, (weight * (probability(z) - f32(y))) / f32(rowCount));
  }
  return loss;
}

/** Rows of logits z with class y: loss ln Σ e^z − z[y], gradient softmax(z) − onehot(y). */
export function softmaxCrossEntropy(
  rowCount: usize,
  logits: usize,
  classes: usize,
  weights: usize,
  gradient: usize,
  width: usize,
  rowBytes: usize,
): f64 {
  let loss: f64 = 0;
  for (let row: usize = 0; row < rowCount; row++, logits += rowBytes, gradient += rowBytes) {
    const logSum = exponentiate(gradient, logits, width);
    for (let at: usize = 4 * width; at < rowBytes; at += 4) store<f32>(logits + at, 0);
    const gold = 4 * load<usize>(classes + 4 * row);
    const weight = load<f32>(weights + gold);
    const scale = f32x4.splat(weight / (f32(powerSum) * f32(rowCount)));
    for (let at: usize = 0; at < rowBytes; at += VECTOR)
      v128.store(gradient + at, f32x4.mul(scale, v128.load(gradient + at)));
    store<f32>(gradient + gold, load<f32>(gradient + gold) - weight / f32(rowCount));
    loss += weight * (logSum - load<f32>(logits + gold));
  }
  return loss;
}

/** A sigmoid for each logit z: loss ln(1 + e^z) if the row lacks the label, or else weight × ln(1 + e^−z). */
export function multiLabelCrossEntropy(
  rowCount: usize,
  logits: usize,
  starts: usize,
  labels: usize,
  weights: usize,
  gradient: usize,
  width: usize,
  rowBytes: usize,
): f64 {
  const zero = f32x4.splat(0);
  const scale = f32x4.splat(1 / f32(rowCount));
  let loss: f64 = 0;
  // The factors 1 + e^−|z| lie between 1 and 2, so one logarithm serves hundreds of them.
  let product: f64 = 1;
  for (
    let row: usize = 0, entry: usize = 0;
    row < rowCount;
    row++, logits += rowBytes, gradient += rowBytes
  ) {
    // Most labels are absent, so all are first taken to be.
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      const z = f32x4.pmax(v128.load(logits + at), f32x4.splat(NEGLIGIBLE));
      const counts = inRow(at, width);
      v128.store(gradient + at, v128.and(f32x4.mul(scale, sigmoid(z)), counts));
      const factors = f32x4.add(f32x4.splat(1), v128.and(exp(f32x4.neg(f32x4.abs(z))), counts));
      const pairs = f32x4.mul(factors, v128.shuffle<f32>(factors, factors, 2, 3, 0, 1));
      product *= f32x4.extract_lane(pairs, 0) * f32x4.extract_lane(pairs, 1);
      loss += sumLanes(f32x4.pmax(z, zero));
      if (product > 1e100) {
        loss += log(product);
        product = 1;
      }
    }
    for (const end = load<usize>(starts + 4 * row, 4); entry < end; entry++) {
      const label = 4 * load<usize>(labels + 4 * entry);
      const logit = load<f32>(logits + label);
      const weight = load<f32>(weights + label);
      const ifAbsent = softplus(logit);
      loss += weight * (ifAbsent - logit) - ifAbsent;
      store<f32>(gradient + label, (-weight * probability(-logit)) / f32(rowCount));
    }
  }
  return loss + log(product);
}
