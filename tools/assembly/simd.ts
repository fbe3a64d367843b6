// Kernels keep no static data, so the host lays out the whole memory. Addresses are in bytes.

/** The bytes in a vector of four floats. */
export const VECTOR: usize = 16;

/** a × b + c, as one instruction where the runtime has relaxed SIMD. */
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f32x4.relaxed_madd(a, b, c) : f32x4.add(f32x4.mul(a, b), c);
}

/** e^x to about six digits, with x held within ±80. */
export function exp(x: v128): v128 {
  // e^x = 2^n × e^r, for the whole n that leaves |r| ≤ ln 2 / 2.
  const held = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-80)), f32x4.splat(80));
  // Adding 1.5 × 2²³ rounds to a whole number, and leaves it in the low bits.
  const shifted = multiplyAdd(held, f32x4.splat(Mathf.LOG2E), f32x4.splat(12582912));
  const r = multiplyAdd(f32x4.sub(shifted, f32x4.splat(12582912)), f32x4.splat(-Mathf.LN2), held);
  let series = multiplyAdd(r, f32x4.splat(1.0 / 720), f32x4.splat(1.0 / 120));
  series = multiplyAdd(r, series, f32x4.splat(1.0 / 24));
  series = multiplyAdd(r, series, f32x4.splat(1.0 / 6));
  series = multiplyAdd(r, series, f32x4.splat(0.5));
  series = multiplyAdd(r, series, f32x4.splat(1));
  series = multiplyAdd(r, series, f32x4.splat(1));
  return i32x4.add(series, i32x4.shl(shifted, 23));
}

export function sigmoid(x: v128): v128 {
  return f32x4.div(f32x4.splat(1), f32x4.add(f32x4.splat(1), exp(f32x4.neg(x))));
}

/** The sums of neighbouring lanes: (a₀ + a₁, a₂ + a₃, b₀ + b₁, b₂ + b₃). */
export function addPairs(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}

export function sumLanes(values: v128): f32 {
  const halves = addPairs(values, values);
  return f32x4.extract_lane(addPairs(halves, halves), 0);
}

/** Adds four floats to those at `address`. */
export function addTo(address: usize, values: v128): void {
  v128.store(address, f32x4.add(v128.load(address), values));
}
