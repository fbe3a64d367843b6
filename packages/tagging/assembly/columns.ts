// The steps of forward-backward (`ColumnSteps` in `src/lattice`) for training, where every word may have every tag.
// A row has a float for each tag, one for the sentence's boundary, and padding.
import { exp, multiplyAdd, sumLanes, VECTOR } from "../../../tools/assembly/simd";
import { sumRows } from "./rows";

/** These two keep the right path's weight above zero, and all numbers clear of slow subnormals. */
const WIDEST_GAP: f32 = 30;
const LEAST_GOLD: f32 = 1e-12;

let tagCount: usize;
let pitch: usize;
let negligible: f32;
let factors: usize;
let pairSums: usize;
/** β of one column, then ψβ of the next, and then for each column α, ψ and a list of its live tags. */
let scratch: usize;
let tokenRows: usize;
let goldTags: usize;
let lastColumn: usize;

function alphaAt(column: usize): usize {
  return scratch + 2 * pitch + column * (3 * pitch + VECTOR);
}

function psiAt(column: usize): usize {
  return alphaAt(column) + pitch;
}

/** Holds the address of the list's end, and then the list. */
function liveAt(column: usize): usize {
  return alphaAt(column) + 2 * pitch;
}

function rowAt(column: usize): usize {
  return tokenRows + (column - 1) * pitch;
}

function goldAt(column: usize): usize {
  return load<usize>(goldTags + 4 * (column - 1));
}

function isTag(at: usize): v128 {
  return i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(i32(4 * tagCount - at)));
}

/** `sums` gathers Σ αₜ₋₁(r) ψₜ(s) βₜ(s), which times M(r, s) is the expected count of a transition. */
export function useChunk(
  tags: usize,
  rowBytes: usize,
  least: f32,
  matrix: usize,
  sums: usize,
  room: usize,
): void {
  tagCount = tags;
  pitch = rowBytes;
  negligible = least;
  factors = matrix;
  pairSums = sums;
  scratch = room;
  memory.fill(sums, 0, (tags + 1) * pitch);
}

/** The words' rows hold scores. `pullBack` replaces each by its marginals, less 1 at the right tag. */
export function beginSentence(rows: usize, tags: usize, wordCount: usize): void {
  tokenRows = rows;
  goldTags = tags;
  lastColumn = wordCount + 1;
  for (let at: usize = 0; at < pitch; at += VECTOR) {
    const boundary = i32x4.eq(i32x4(0, 4, 8, 12), i32x4.splat(i32(4 * tagCount - at)));
    const row = v128.and(boundary, f32x4.splat(1));
    v128.store(alphaAt(0) + at, row);
    v128.store(psiAt(lastColumn) + at, row);
    v128.store(scratch + at, row);
  }
  store<usize>(liveAt(0), liveAt(0) + 8);
  store<usize>(liveAt(0), tagCount, 4);
}

/** Scores count from the right tag's, so that the log of the sum over paths is the words' share of the loss. */
export function exponentiate(column: usize): f64 {
  if (column == lastColumn) return 0;
  const row = rowAt(column);
  const psi = psiAt(column);
  let best = v128.load32_splat(row);
  for (let at: usize = 0; at < pitch; at += VECTOR)
    best = f32x4.pmax(best, v128.bitselect(v128.load(row + at), best, isTag(at)));
  best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
  best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 1, 0, 3, 2));
  for (let at: usize = 0; at < pitch; at += VECTOR) {
    const gap = f32x4.pmax(f32x4.sub(v128.load(row + at), best), f32x4.splat(-WIDEST_GAP));
    v128.store(psi + at, v128.and(inline.always(exp(gap)), isTag(at)));
  }
  return f32x4.extract_lane(best, 0) - load<f32>(row + 4 * goldAt(column));
}

export function propagate(column: usize): f64 {
  const alpha = alphaAt(column);
  const live = liveAt(column - 1);
  inline.always(sumRows(alpha, factors, pitch, live + 4, load<usize>(live), alphaAt(column - 1), true));
  let sums = f32x4.splat(0);
  for (let at = alpha; at < alpha + pitch; at += VECTOR) {
    const weights = f32x4.mul(v128.load(at), v128.load(at + pitch));
    v128.store(at, weights);
    sums = f32x4.add(sums, weights);
  }
  return inline.always(sumLanes(sums));
}

/** It also drops the tags whose α is negligible. Most are, and they then cost nothing. */
export function rescale(column: usize, scale: f32): void {
  const alpha = alphaAt(column);
  const gold = alpha + 4 * (column == lastColumn ? tagCount : goldAt(column));
  const goldWeight = max(load<f32>(gold) * scale, LEAST_GOLD);
  let live = liveAt(column) + 4;
  for (let at = alpha, tag: usize = 0; at < alpha + pitch; at += VECTOR, tag += 4) {
    const isGold = i32x4.eq(i32x4(0, 4, 8, 12), i32x4.splat(i32(gold - at)));
    const weights = v128.bitselect(
      f32x4.splat(goldWeight),
      f32x4.mul(v128.load(at), f32x4.splat(scale)),
      isGold,
    );
    const kept = v128.or(isGold, f32x4.gt(weights, f32x4.splat(negligible)));
    v128.store(at, v128.and(weights, kept));
    v128.store(at + pitch, f32x4.mul(v128.load(at + pitch), f32x4.splat(scale)));
    // Every tag is written, and only a kept one is stepped past: a branch here could not be predicted.
    const bits = i32x4.bitmask(kept);
    store<usize>(live, tag);
    store<usize>((live += (bits & 1) << 2), tag + 1);
    store<usize>((live += (bits & 2) << 1), tag + 2);
    store<usize>((live += bits & 4), tag + 3);
    live += (bits & 8) >> 1;
  }
  store<usize>(liveAt(column), live);
}

export function pullBack(column: usize): void {
  const beta = scratch;
  const onward = scratch + pitch;
  const alpha = alphaAt(column);
  const isWord = column != lastColumn;
  const row = rowAt(column);
  for (let at: usize = 0; at < pitch; at += VECTOR) {
    const future = v128.load(beta + at);
    if (isWord) v128.store(row + at, f32x4.mul(v128.load(alpha + at), future));
    v128.store(onward + at, f32x4.mul(v128.load(alpha + pitch + at), future));
    v128.store(beta + at, f32x4.splat(0));
  }
  if (isWord) store<f32>(row + 4 * goldAt(column), load<f32>(row + 4 * goldAt(column)) - 1);

  const before = alphaAt(column - 1);
  const liveEnd = load<usize>(liveAt(column - 1));
  for (let live = liveAt(column - 1) + 4; live < liveEnd; live += 4) {
    const tag = load<usize>(live);
    const weight = v128.load32_splat(before + 4 * tag);
    const matrixRow = factors + tag * pitch;
    const sumsRow = pairSums + tag * pitch;
    let sums = f32x4.splat(0);
    for (let at: usize = 0; at < pitch; at += VECTOR) {
      const next = v128.load(onward + at);
      sums = inline.always(multiplyAdd(next, v128.load(matrixRow + at), sums));
      v128.store(sumsRow + at, inline.always(multiplyAdd(next, weight, v128.load(sumsRow + at))));
    }
    store<f32>(beta + 4 * tag, inline.always(sumLanes(sums)));
  }
}
