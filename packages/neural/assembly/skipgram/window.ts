import { addPairs, multiplyAdd, sigmoid, VECTOR } from "../../../../tools/assembly/simd";

// One step of skip-gram for a window: every context's input row against every target's
// output row. It works on tiles of two contexts and three targets, the most whose rows and steps
// all stay in the sixteen vector registers of x86-64.

export const TILE_CONTEXTS: usize = 2;
export const TILE_TARGETS: usize = 3;

// A row's record. The caller pads both lists to whole tiles, with a row of zeros at weight 0.
export const ROW: usize = 0;
/** How often the row counts; for a target, times the learning rate. */
export const WEIGHT: usize = 4;
/** 1 for the centre word and 0 for a negative. */
export const LABEL: usize = 8;
export const RECORD_BYTES: usize = 16;

/** A tile's scores, and later its steps: a vector for each context, of which three lanes count. */
export const TILE_BYTES: usize = TILE_CONTEXTS * VECTOR;

const CONTEXT_STEP: usize = TILE_CONTEXTS * RECORD_BYTES;
const TARGET_STEP: usize = TILE_TARGETS * RECORD_BYTES;

export function trainWindow(
  contexts: usize,
  contextsEnd: usize,
  targets: usize,
  targetsEnd: usize,
  tiles: usize,
  rowBytes: usize,
): void {
  let tile = tiles;
  for (let target = targets; target < targetsEnd; target += TARGET_STEP) {
    for (let context = contexts; context < contextsEnd; context += CONTEXT_STEP, tile += TILE_BYTES)
      score(context, target, tile, rowBytes);
  }
  tile = tiles;
  for (let target = targets; target < targetsEnd; target += TARGET_STEP) {
    const rates = inline.always(fieldOfThree(target + WEIGHT));
    const labels = inline.always(fieldOfThree(target + LABEL));
    for (let context = contexts; context < contextsEnd; context += RECORD_BYTES, tile += VECTOR) {
      // step = rate × (label − σ(score))
      const error = f32x4.sub(labels, inline.always(sigmoid(v128.load(tile))));
      v128.store(tile, f32x4.mul(f32x4.mul(rates, v128.load32_splat(context, WEIGHT)), error));
    }
  }
  tile = tiles;
  for (let target = targets; target < targetsEnd; target += TARGET_STEP) {
    for (let context = contexts; context < contextsEnd; context += CONTEXT_STEP, tile += TILE_BYTES)
      update(context, target, tile, rowBytes);
  }
}

export function fieldOfThree(field: usize): v128 {
  return f32x4(load<f32>(field), load<f32>(field, RECORD_BYTES), load<f32>(field, 2 * RECORD_BYTES), 0);
}

/** The dot products of contexts a and b with targets p, q and r. */
function score(context: usize, target: usize, tile: usize, rowBytes: usize): void {
  const rowA = load<usize>(context, ROW);
  const rowB = load<usize>(context, ROW + RECORD_BYTES);
  const rowP = load<usize>(target, ROW);
  const rowQ = load<usize>(target, ROW + RECORD_BYTES);
  const rowR = load<usize>(target, ROW + 2 * RECORD_BYTES);
  let ap = f32x4.splat(0);
  let aq = ap;
  let ar = ap;
  let bp = ap;
  let bq = ap;
  let br = ap;
  let at: usize = 0;
  do {
    const a = v128.load(rowA + at);
    const b = v128.load(rowB + at);
    const p = v128.load(rowP + at);
    const q = v128.load(rowQ + at);
    const r = v128.load(rowR + at);
    ap = multiplyAdd(a, p, ap);
    aq = multiplyAdd(a, q, aq);
    ar = multiplyAdd(a, r, ar);
    bp = multiplyAdd(b, p, bp);
    bq = multiplyAdd(b, q, bq);
    br = multiplyAdd(b, r, br);
  } while ((at += VECTOR) < rowBytes);
  v128.store(tile, addPairs(addPairs(ap, aq), addPairs(ar, ar)));
  v128.store(tile, addPairs(addPairs(bp, bq), addPairs(br, br)), VECTOR);
}

/** input += Σ step × output, and output += Σ step × input. No row may stand twice in a tile. */
function update(context: usize, target: usize, tile: usize, rowBytes: usize): void {
  const rowA = load<usize>(context, ROW);
  const rowB = load<usize>(context, ROW + RECORD_BYTES);
  const rowP = load<usize>(target, ROW);
  const rowQ = load<usize>(target, ROW + RECORD_BYTES);
  const rowR = load<usize>(target, ROW + 2 * RECORD_BYTES);
  const ap = v128.load32_splat(tile, 0);
  const aq = v128.load32_splat(tile, 4);
  const ar = v128.load32_splat(tile, 8);
  const bp = v128.load32_splat(tile, VECTOR);
  const bq = v128.load32_splat(tile, VECTOR + 4);
  const br = v128.load32_splat(tile, VECTOR + 8);
  let at: usize = 0;
  do {
    const a = v128.load(rowA + at);
    const b = v128.load(rowB + at);
    const p = v128.load(rowP + at);
    const q = v128.load(rowQ + at);
    const r = v128.load(rowR + at);
    v128.store(rowA + at, multiplyAdd(ar, r, multiplyAdd(aq, q, multiplyAdd(ap, p, a))));
    v128.store(rowB + at, multiplyAdd(br, r, multiplyAdd(bq, q, multiplyAdd(bp, p, b))));
    v128.store(rowP + at, multiplyAdd(bp, b, multiplyAdd(ap, a, p)));
    v128.store(rowQ + at, multiplyAdd(bq, b, multiplyAdd(aq, a, q)));
    v128.store(rowR + at, multiplyAdd(br, b, multiplyAdd(ar, a, r)));
  } while ((at += VECTOR) < rowBytes);
}
