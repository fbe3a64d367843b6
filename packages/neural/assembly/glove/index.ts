// AdaGrad on GloVe's weighted least squares, a pair at a time. src/glove/reference-fitter.ts defines the step.
import { exp, multiplyAdd, sumLanes, VECTOR } from "../../../../tools/assembly/simd";

// A pair is a word, a context and the logarithm of their count.
const WORD: usize = 0;
const CONTEXT: usize = 4;
const LOG_COUNT: usize = 8;
const PAIR_BYTES: usize = 12;

// These follow the vector in a row.
const BIAS: usize = 0;
const SQUARES: usize = 4;

let words: usize = 0;
let contexts: usize = 0;
let pitch: usize = 0;
let vectorBytes: usize = 0;

export function useTables(wordTable: usize, contextTable: usize, rowPitch: usize, usedBytes: usize): void {
  words = wordTable;
  contexts = contextTable;
  pitch = rowPitch;
  vectorBytes = usedBytes;
}

/** Returns the sum of the pairs' losses, each as it was before its step. */
export function trainPairs(pairs: usize, count: usize, rate: f32, logXMax: f32, alpha: f32): f64 {
  const length = vectorBytes;
  let loss: f64 = 0;
  for (let pair = pairs, end = pairs + count * PAIR_BYTES; pair < end; pair += PAIR_BYTES) {
    const word = words + load<usize>(pair, WORD) * pitch;
    const context = contexts + load<usize>(pair, CONTEXT) * pitch;
    const logCount = load<f32>(pair, LOG_COUNT);
    // f(x) = min(1, x / xMax)^α
    const logShare = f32x4.pmin(f32x4.splat(logCount - logXMax), f32x4.splat(0));
    const weight = f32x4.extract_lane(inline.always(exp(f32x4.mul(f32x4.splat(alpha), logShare))), 0);
    const biases = load<f32>(word + length, BIAS) + load<f32>(context + length, BIAS);
    const error = inline.always(dot(word, context, length)) + (biases - logCount);
    const gradient = weight * error;
    loss += 0.5 * gradient * error;
    const wordStep = inline.always(stepBias(word + length, gradient, rate));
    const contextStep = inline.always(stepBias(context + length, gradient, rate));
    inline.always(stepVectors(word, context, length, f32x4.splat(wordStep), f32x4.splat(contextStep)));
  }
  return loss;
}

/** Two sums, so that neither waits for the other. */
function dot(a: usize, b: usize, length: usize): f32 {
  let at = length & VECTOR;
  let even = at ? f32x4.mul(v128.load(a), v128.load(b)) : f32x4.splat(0);
  let odd = f32x4.splat(0);
  for (; at < length; at += 2 * VECTOR) {
    odd = multiplyAdd(v128.load(a + at), v128.load(b + at), odd);
    even = multiplyAdd(v128.load(a + at, VECTOR), v128.load(b + at, VECTOR), even);
  }
  return inline.always(sumLanes(f32x4.add(even, odd)));
}

/** Adds −rate × g / √Σg² to a row's bias, and returns it. */
function stepBias(tail: usize, gradient: f32, rate: f32): f32 {
  const squares = load<f32>(tail, SQUARES) + gradient * gradient;
  const step = (-rate * gradient) / sqrt(squares);
  store<f32>(tail, squares, SQUARES);
  store<f32>(tail, load<f32>(tail, BIAS) + step, BIAS);
  return step;
}

function stepVectors(word: usize, context: usize, length: usize, wordStep: v128, contextStep: v128): void {
  let at: usize = 0;
  do {
    const w = v128.load(word + at);
    const c = v128.load(context + at);
    v128.store(word + at, multiplyAdd(wordStep, c, w));
    v128.store(context + at, multiplyAdd(contextStep, w, c));
  } while ((at += VECTOR) < length);
}
