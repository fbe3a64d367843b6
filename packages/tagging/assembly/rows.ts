import { multiplyAdd, VECTOR } from "../../../tools/assembly/simd";

function addRow(sum: v128, address: usize, weight: v128, weighted: bool): v128 {
  return weighted ? multiplyAdd(weight, v128.load(address), sum) : f32x4.add(sum, v128.load(address));
}

/** Sums up to five vectors of each row in registers. Inlining removes the tests of `width` and `weighted`. */
function sumStrip(
  target: usize,
  table: usize,
  pitch: usize,
  list: usize,
  listEnd: usize,
  weights: usize,
  weighted: bool,
  width: i32,
): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  for (; list < listEnd; list += 4) {
    const index = load<usize>(list);
    const row = table + index * pitch;
    const weight = weighted ? v128.load32_splat(weights + 4 * index) : a;
    a = inline.always(addRow(a, row, weight, weighted));
    if (width > 1) b = inline.always(addRow(b, row + VECTOR, weight, weighted));
    if (width > 2) c = inline.always(addRow(c, row + 2 * VECTOR, weight, weighted));
    if (width > 3) d = inline.always(addRow(d, row + 3 * VECTOR, weight, weighted));
    if (width > 4) e = inline.always(addRow(e, row + 4 * VECTOR, weight, weighted));
  }
  v128.store(target, a);
  if (width > 1) v128.store(target, b, 16);
  if (width > 2) v128.store(target, c, 32);
  if (width > 3) v128.store(target, d, 48);
  if (width > 4) v128.store(target, e, 64);
}

/** target = Σ table[i] over the listed i, each times weights[i] if `weighted`. Rows are `pitch` bytes long. */
export function sumRows(
  target: usize,
  table: usize,
  pitch: usize,
  list: usize,
  listEnd: usize,
  weights: usize,
  weighted: bool,
): void {
  for (let at: usize = 0; at < pitch; at += 5 * VECTOR) {
    const left = (pitch - at) / VECTOR;
    const to = target + at;
    const from = table + at;
    if (left >= 5) inline.always(sumStrip(to, from, pitch, list, listEnd, weights, weighted, 5));
    else if (left == 4) inline.always(sumStrip(to, from, pitch, list, listEnd, weights, weighted, 4));
    else if (left == 3) inline.always(sumStrip(to, from, pitch, list, listEnd, weights, weighted, 3));
    else if (left == 2) inline.always(sumStrip(to, from, pitch, list, listEnd, weights, weighted, 2));
    else inline.always(sumStrip(to, from, pitch, list, listEnd, weights, weighted, 1));
  }
}

/** Turns residuals p or p − 1 into variances p (1 − p), in the rows from `first` up to `end`. */
export function toVariances(first: usize, end: usize, rows: usize, pitch: usize): void {
  for (let at = rows + first * pitch; at < rows + end * pitch; at += VECTOR) {
    const size = f32x4.abs(v128.load(at));
    v128.store(at, f32x4.abs(f32x4.mul(size, f32x4.sub(f32x4.splat(1), size))));
  }
}
