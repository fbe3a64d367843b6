import { sigmoid } from "../../../../tools/assembly/simd";
import { flush } from "./lanes";

// Positions in `activations` of src/ops/dense-ops.ts.
const TANH: u32 = 0;
const SIGMOID: u32 = 1;
const HARD_TANH: u32 = 2;

/** σ(x), kept above e⁻²⁵ so that a product of gates is not subnormal. */
export function gate(x: v128): v128 {
  return inline.always(sigmoid(f32x4.pmax(x, f32x4.splat(-25))));
}

export function tanh(x: v128): v128 {
  const half = f32x4.sub(inline.always(sigmoid(f32x4.add(x, x))), f32x4.splat(0.5));
  return f32x4.add(half, half);
}

/** σ′, from y = σ(x). */
export function gateSlope(y: v128): v128 {
  return f32x4.mul(y, f32x4.sub(f32x4.splat(1), y));
}

/** tanh′, from y = tanh(x). */
export function tanhSlope(y: v128): v128 {
  return f32x4.sub(f32x4.splat(1), f32x4.mul(y, y));
}

/** `pmin` and `pmax` return their first argument if it is NaN, so NaN passes through. */
export function activated(x: v128, activation: u32): v128 {
  if (activation == TANH) return inline.always(tanh(x));
  if (activation == SIGMOID) return inline.always(gate(x));
  if (activation == HARD_TANH) return f32x4.pmin(f32x4.pmax(x, f32x4.splat(-1)), f32x4.splat(1));
  return f32x4.pmax(x, f32x4.splat(0));
}

/** The gradient of an activation's argument, from its result y. */
export function throughActivation(y: v128, upstream: v128, activation: u32): v128 {
  if (activation == TANH) return flush(f32x4.mul(upstream, tanhSlope(y)));
  if (activation == SIGMOID) return flush(f32x4.mul(upstream, gateSlope(y)));
  if (activation == HARD_TANH) return v128.andnot(upstream, f32x4.ge(f32x4.abs(y), f32x4.splat(1)));
  return v128.andnot(upstream, f32x4.le(y, f32x4.splat(0)));
}
