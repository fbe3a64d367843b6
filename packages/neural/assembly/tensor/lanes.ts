import { VECTOR } from "../../../../tools/assembly/simd";

/** The bytes in a row of `columns` floats, with its padding. */
export function pitchOf(columns: usize): usize {
  return (4 * columns + VECTOR - 1) & ~(VECTOR - 1);
}

/** A mask of the lanes at byte `at` of a row that are not padding. */
export function inRow(at: usize, width: usize): v128 {
  return i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(i32(4 * width - at)));
}

/** Stores a vector, or as much of it as fits in the `room` bytes left of a row. */
export function storeWithin(address: usize, values: v128, room: usize): void {
  if (room >= VECTOR) {
    v128.store(address, values);
    return;
  }
  v128.store32_lane(address, values, 0);
  if (room > 4) v128.store32_lane(address, values, 1, 4);
  if (room > 8) v128.store32_lane(address, values, 2, 8);
}

/**
 * Zeroes what is so small that its square would be subnormal, and keeps NaN. WebAssembly cannot turn
 * subnormals off, and some processors take a hundred times as long over them.
 */
export function flush(values: v128): v128 {
  return flushBelow(values, 1e-17);
}

export function flushBelow(values: v128, least: f32): v128 {
  return v128.andnot(values, f32x4.lt(f32x4.abs(values), f32x4.splat(least)));
}
