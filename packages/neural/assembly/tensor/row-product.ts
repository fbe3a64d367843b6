import { addPairs, multiplyAdd, VECTOR } from "../../../../tools/assembly/simd";
import { inRow } from "./lanes";

// One row times a matrix, read where it lies: packing would take longer than the product.

/** c += a × B */
export function addRowProduct(
  c: usize,
  a: usize,
  b: usize,
  pitch: usize,
  columns: usize,
  depth: usize,
): void {
  for (let k: usize = 0; k < depth; k += 4) {
    // Past the last row, `a` is padded with zeros.
    const p = v128.load32_splat(a + 4 * k);
    const q = v128.load32_splat(a + 4 * k, 4);
    const r = v128.load32_splat(a + 4 * k, 8);
    const s = v128.load32_splat(a + 4 * k, 12);
    const rowP = b + k * pitch;
    const rowQ = b + min(k + 1, depth - 1) * pitch;
    const rowR = b + min(k + 2, depth - 1) * pitch;
    const rowS = b + min(k + 3, depth - 1) * pitch;
    for (let at: usize = 0; at < 4 * columns; at += VECTOR) {
      let sum = multiplyAdd(p, v128.load(rowP + at), v128.load(c + at));
      sum = multiplyAdd(q, v128.load(rowQ + at), sum);
      sum = multiplyAdd(r, v128.load(rowR + at), sum);
      v128.store(c + at, multiplyAdd(s, v128.load(rowS + at), sum));
    }
  }
}

/** c += a × Bᵀ */
export function addRowDots(c: usize, a: usize, b: usize, pitch: usize, columns: usize, depth: usize): void {
  for (let column: usize = 0; column < columns; column += 4, c += VECTOR) {
    const rowP = b + column * pitch;
    const rowQ = b + min(column + 1, columns - 1) * pitch;
    const rowR = b + min(column + 2, columns - 1) * pitch;
    const rowS = b + min(column + 3, columns - 1) * pitch;
    let p = f32x4.splat(0);
    let q = p;
    let r = p;
    let s = p;
    for (let at: usize = 0; at < 4 * depth; at += VECTOR) {
      const values = v128.load(a + at);
      p = multiplyAdd(values, v128.load(rowP + at), p);
      q = multiplyAdd(values, v128.load(rowQ + at), q);
      r = multiplyAdd(values, v128.load(rowR + at), r);
      s = multiplyAdd(values, v128.load(rowS + at), s);
    }
    const dots = v128.and(addPairs(addPairs(p, q), addPairs(r, s)), inRow(4 * column, columns));
    v128.store(c, f32x4.add(v128.load(c), dots));
  }
}
