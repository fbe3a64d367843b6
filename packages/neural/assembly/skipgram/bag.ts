import { addPairs, multiplyAdd, sigmoid, VECTOR } from "../../../../tools/assembly/simd";
import { fieldOfThree, LABEL, RECORD_BYTES, ROW, TILE_CONTEXTS, WEIGHT } from "./window";

// One step of CBOW for a window: the mean of the contexts' input rows against every target's output
// row. Rows are taken several at a time, since a loop for each would be mostly overhead. The caller
// pads both lists to whole tiles, as for `trainWindow`.

export const BAG_TARGETS: usize = 6;

const CONTEXT_STEP: usize = TILE_CONTEXTS * RECORD_BYTES;
const TARGET_STEP: usize = BAG_TARGETS * RECORD_BYTES;

/** `mean` is room for two rows: the mean, and then its change. */
export function trainBag(
  contexts: usize,
  contextsEnd: usize,
  targets: usize,
  targetsEnd: usize,
  mean: usize,
  zeroRow: usize,
  rowBytes: usize,
): void {
  const change = mean + rowBytes;
  let count: f32 = 0;
  for (let context = contexts; context < contextsEnd; context += RECORD_BYTES)
    count += load<f32>(context, WEIGHT);
  for (let context = contexts; context < contextsEnd; context += CONTEXT_STEP)
    inline.always(
      addContexts(context, 1 / count, select(zeroRow, mean, context == contexts), mean, rowBytes),
    );
  for (let target = targets; target < targetsEnd; target += TARGET_STEP)
    trainTargets(target, mean, select(zeroRow, change, target == targets), change, rowBytes);
  for (let context = contexts; context < contextsEnd; context += CONTEXT_STEP)
    inline.always(moveContexts(context, change, rowBytes));
}

/** mean = soFar + share × (contexts a and b) */
function addContexts(context: usize, share: f32, soFar: usize, mean: usize, rowBytes: usize): void {
  const rowA = load<usize>(context, ROW);
  const rowB = load<usize>(context, ROW + RECORD_BYTES);
  const a = f32x4.splat(share * load<f32>(context, WEIGHT));
  const b = f32x4.splat(share * load<f32>(context, WEIGHT + RECORD_BYTES));
  let at: usize = 0;
  do {
    const sum = multiplyAdd(a, v128.load(rowA + at), v128.load(soFar + at));
    v128.store(mean + at, multiplyAdd(b, v128.load(rowB + at), sum));
  } while ((at += VECTOR) < rowBytes);
}

/** Each context takes the whole change, as in word2vec, so that the mean moves by that much. */
function moveContexts(context: usize, change: usize, rowBytes: usize): void {
  const rowA = load<usize>(context, ROW);
  const rowB = load<usize>(context, ROW + RECORD_BYTES);
  const a = v128.load32_splat(context, WEIGHT);
  const b = v128.load32_splat(context, WEIGHT + RECORD_BYTES);
  let at: usize = 0;
  do {
    const values = v128.load(change + at);
    v128.store(rowA + at, multiplyAdd(a, values, v128.load(rowA + at)));
    v128.store(rowB + at, multiplyAdd(b, values, v128.load(rowB + at)));
  } while ((at += VECTOR) < rowBytes);
}

/** For targets p to u: change = soFar + Σ step × output, and output += step × mean. */
function trainTargets(target: usize, mean: usize, soFar: usize, change: usize, rowBytes: usize): void {
  const rowP = load<usize>(target, ROW);
  const rowQ = load<usize>(target, ROW + RECORD_BYTES);
  const rowR = load<usize>(target, ROW + 2 * RECORD_BYTES);
  const rowS = load<usize>(target, ROW + 3 * RECORD_BYTES);
  const rowT = load<usize>(target, ROW + 4 * RECORD_BYTES);
  const rowU = load<usize>(target, ROW + 5 * RECORD_BYTES);
  let p = f32x4.splat(0);
  let q = p;
  let r = p;
  let s = p;
  let t = p;
  let u = p;
  let at: usize = 0;
  do {
    const x = v128.load(mean + at);
    p = multiplyAdd(x, v128.load(rowP + at), p);
    q = multiplyAdd(x, v128.load(rowQ + at), q);
    r = multiplyAdd(x, v128.load(rowR + at), r);
    s = multiplyAdd(x, v128.load(rowS + at), s);
    t = multiplyAdd(x, v128.load(rowT + at), t);
    u = multiplyAdd(x, v128.load(rowU + at), u);
  } while ((at += VECTOR) < rowBytes);

  const first = inline.always(stepsOfThree(target, p, q, r));
  const second = inline.always(stepsOfThree(target + 3 * RECORD_BYTES, s, t, u));
  p = v128.shuffle<f32>(first, first, 0, 0, 0, 0);
  q = v128.shuffle<f32>(first, first, 1, 1, 1, 1);
  r = v128.shuffle<f32>(first, first, 2, 2, 2, 2);
  s = v128.shuffle<f32>(second, second, 0, 0, 0, 0);
  t = v128.shuffle<f32>(second, second, 1, 1, 1, 1);
  u = v128.shuffle<f32>(second, second, 2, 2, 2, 2);
  at = 0;
  do {
    const x = v128.load(mean + at);
    let sum = v128.load(soFar + at);
    sum = inline.always(exchange(rowP + at, p, x, sum));
    sum = inline.always(exchange(rowQ + at, q, x, sum));
    sum = inline.always(exchange(rowR + at, r, x, sum));
    sum = inline.always(exchange(rowS + at, s, x, sum));
    sum = inline.always(exchange(rowT + at, t, x, sum));
    v128.store(change + at, inline.always(exchange(rowU + at, u, x, sum)));
  } while ((at += VECTOR) < rowBytes);
}

/** step = rate × (label − σ(score)), from the lanes of three dot products. */
function stepsOfThree(target: usize, p: v128, q: v128, r: v128): v128 {
  const scores = addPairs(addPairs(p, q), addPairs(r, r));
  const errors = f32x4.sub(inline.always(fieldOfThree(target + LABEL)), inline.always(sigmoid(scores)));
  return f32x4.mul(inline.always(fieldOfThree(target + WEIGHT)), errors);
}

function exchange(address: usize, step: v128, x: v128, sum: v128): v128 {
  const y = v128.load(address);
  v128.store(address, multiplyAdd(step, x, y));
  return multiplyAdd(step, y, sum);
}
