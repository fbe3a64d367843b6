import { addPairs, addTo, multiplyAdd, sigmoid, VECTOR } from "../simd";

// One step of gradient descent for a window: every context's input row against six output rows.
// Six rows fill the registers, and suit the usual five negatives and one centre word.

export const TARGETS: usize = 6;

/** The bytes for six scores, or the like, padded to two vectors. */
export const SCORE_BYTES: usize = 2 * VECTOR;

// A thread's workspace. The caller fills the first three, and the list of contexts.
/** The addresses of the output rows. */
export const TARGET_ROWS: usize = 0;
/** 1 for the centre word and 0 for a negative. */
export const LABELS: usize = TARGET_ROWS + SCORE_BYTES;
/** The learning rate, or 0 for a target to be ignored. */
export const RATES: usize = LABELS + SCORE_BYTES;
export const WORKSPACE_BYTES: usize = RATES + SCORE_BYTES;

/** A context is the address of its input row, and then its scores. */
export const SCORES: usize = VECTOR;
export const CONTEXT_BYTES: usize = SCORES + SCORE_BYTES;

export function trainWindow(
  workspace: usize,
  contexts: usize,
  contextsEnd: usize,
  packed: usize,
  rowBytes: usize,
): void {
  packTargets(workspace, packed, rowBytes);
  for (let context = contexts; context < contextsEnd; context += CONTEXT_BYTES)
    score(context, packed, rowBytes);
  for (let context = contexts; context < contextsEnd; context += CONTEXT_BYTES) {
    inline.always(scoresToSteps(context + SCORES, workspace));
    inline.always(scoresToSteps(context + SCORES + VECTOR, workspace + VECTOR));
  }
  update(workspace, contexts, contextsEnd, packed, rowBytes);
}

/** Interleaves the output rows, so that the loops below reach all six from one pointer. */
function packTargets(workspace: usize, packed: usize, rowBytes: usize): void {
  for (let at: usize = 0; at < rowBytes; at += VECTOR, packed += TARGETS * VECTOR) {
    v128.store(packed, v128.load(load<usize>(workspace, 0) + at), 0);
    v128.store(packed, v128.load(load<usize>(workspace, 4) + at), 16);
    v128.store(packed, v128.load(load<usize>(workspace, 8) + at), 32);
    v128.store(packed, v128.load(load<usize>(workspace, 12) + at), 48);
    v128.store(packed, v128.load(load<usize>(workspace, 16) + at), 64);
    v128.store(packed, v128.load(load<usize>(workspace, 20) + at), 80);
  }
}

/** The dot products of a context's input row with the six targets. */
function score(context: usize, packed: usize, rowBytes: usize): void {
  let sum0 = f32x4.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  let sum4 = sum0;
  let sum5 = sum0;
  let row = load<usize>(context);
  const end = row + rowBytes;
  do {
    const input = v128.load(row);
    sum0 = multiplyAdd(input, v128.load(packed, 0), sum0);
    sum1 = multiplyAdd(input, v128.load(packed, 16), sum1);
    sum2 = multiplyAdd(input, v128.load(packed, 32), sum2);
    sum3 = multiplyAdd(input, v128.load(packed, 48), sum3);
    sum4 = multiplyAdd(input, v128.load(packed, 64), sum4);
    sum5 = multiplyAdd(input, v128.load(packed, 80), sum5);
    packed += TARGETS * VECTOR;
  } while ((row += VECTOR) < end);
  const lastTwo = addPairs(sum4, sum5);
  v128.store(context, addPairs(addPairs(sum0, sum1), addPairs(sum2, sum3)), SCORES);
  v128.store(context, addPairs(lastTwo, lastTwo), SCORES + VECTOR);
}

/** step = rate × (label − σ(score)) */
function scoresToSteps(scores: usize, workspace: usize): void {
  const error = f32x4.sub(v128.load(workspace, LABELS), inline.always(sigmoid(v128.load(scores))));
  v128.store(scores, f32x4.mul(v128.load(workspace, RATES), error));
}

/** input += Σ step × output, and output += Σ step × input, four columns at a time. */
function update(workspace: usize, contexts: usize, contextsEnd: usize, packed: usize, rowBytes: usize): void {
  for (let at: usize = 0; at < rowBytes; at += VECTOR, packed += TARGETS * VECTOR) {
    let change0 = f32x4.splat(0);
    let change1 = change0;
    let change2 = change0;
    let change3 = change0;
    let change4 = change0;
    let change5 = change0;
    let context = contexts;
    do {
      const address = load<usize>(context) + at;
      const input = v128.load(address);
      let step = v128.load32_splat(context, SCORES);
      let moved = multiplyAdd(step, v128.load(packed, 0), input);
      change0 = multiplyAdd(step, input, change0);
      step = v128.load32_splat(context, SCORES + 4);
      moved = multiplyAdd(step, v128.load(packed, 16), moved);
      change1 = multiplyAdd(step, input, change1);
      step = v128.load32_splat(context, SCORES + 8);
      moved = multiplyAdd(step, v128.load(packed, 32), moved);
      change2 = multiplyAdd(step, input, change2);
      step = v128.load32_splat(context, SCORES + 12);
      moved = multiplyAdd(step, v128.load(packed, 48), moved);
      change3 = multiplyAdd(step, input, change3);
      step = v128.load32_splat(context, SCORES + 16);
      moved = multiplyAdd(step, v128.load(packed, 64), moved);
      change4 = multiplyAdd(step, input, change4);
      step = v128.load32_splat(context, SCORES + 20);
      moved = multiplyAdd(step, v128.load(packed, 80), moved);
      change5 = multiplyAdd(step, input, change5);
      v128.store(address, moved);
    } while ((context += CONTEXT_BYTES) < contextsEnd);
    addTo(load<usize>(workspace, 0) + at, change0);
    addTo(load<usize>(workspace, 4) + at, change1);
    addTo(load<usize>(workspace, 8) + at, change2);
    addTo(load<usize>(workspace, 12) + at, change3);
    addTo(load<usize>(workspace, 16) + at, change4);
    addTo(load<usize>(workspace, 20) + at, change5);
  }
}
