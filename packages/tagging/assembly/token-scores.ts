// Sums a token's whole-number weights for every tag, from the arrays of `CorpusFeatures` and `WeightLayout`.
// Addresses are in bytes.

/** Dense rows are summed this many bytes at a time, in registers. Weights and scores have as many to spare. */
const BLOCK: usize = 80;

let bundleStarts: usize, bundleFeatures: usize, rowStarts: usize, tags: usize, weights: usize;
let tagCount: usize, denseCount: i32, listed: usize, listedEnd: usize, scores: usize;
/** A token's dense rows are listed from the front, and its other features from the back. */
let front: usize, back: usize;
/** Keeps the loads that only fetch ahead from being optimised away. Their cache misses overlap. */
export let fetched: i32 = 0;

export function useBundles(starts: usize, features: usize, list: usize, listEnd: usize): void {
  bundleStarts = starts;
  bundleFeatures = features;
  listed = list;
  listedEnd = listEnd;
}

export function useWeights(
  starts: usize,
  tagsAt: usize,
  weightsAt: usize,
  width: usize,
  dense: i32,
  scoresAt: usize,
): void {
  rowStarts = starts;
  tags = tagsAt;
  weights = weightsAt;
  tagCount = width;
  denseCount = dense;
  scores = scoresAt;
}

/** Appends the features from `at` up to `end` to the two lists, with no branch to mispredict. */
function list(at: usize, end: usize): void {
  let nextDense = front;
  let nextSparse = back;
  for (; at < end; at += 4) {
    const feature = load<i32>(at);
    store<usize>(nextDense, weights + 4 * tagCount * <usize>feature);
    store<i32>(nextSparse, feature);
    nextDense += 4 * <usize>(<u32>feature < <u32>denseCount);
    nextSparse -= 4 * <usize>(feature >= denseCount);
  }
  front = nextDense;
  back = nextSparse;
}

function listToken(bundles: usize, bundleCount: usize, joins: usize, joinCount: usize): void {
  front = listed;
  back = listedEnd - 4;
  for (let at = bundles; at < bundles + 4 * bundleCount; at += 4)
    fetched ^= load<i32>(bundleFeatures + 4 * load<usize>(bundleStarts + 4 * load<usize>(at)));
  for (let at = bundles; at < bundles + 4 * bundleCount; at += 4) {
    const start = bundleStarts + 4 * load<usize>(at);
    list(bundleFeatures + 4 * load<usize>(start), bundleFeatures + 4 * load<usize>(start, 4));
  }
  list(joins, joins + 4 * joinCount);
}

export function score(bundles: usize, bundleCount: usize, joins: usize, joinCount: usize): void {
  listToken(bundles, bundleCount, joins, joinCount);
  for (let at = back + 4; at < listedEnd; at += 4) {
    const cell = 4 * load<usize>(rowStarts + 4 * load<usize>(at));
    fetched ^= load<i32>(tags + cell) ^ load<i32>(weights + cell);
  }
  for (let block: usize = 0; block < 4 * tagCount; block += BLOCK) {
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    for (let at = listed, end = front; at < end; at += 4) {
      const row = load<usize>(at) + block;
      a = i32x4.add(a, v128.load(row));
      b = i32x4.add(b, v128.load(row, 16));
      c = i32x4.add(c, v128.load(row, 32));
      d = i32x4.add(d, v128.load(row, 48));
      e = i32x4.add(e, v128.load(row, 64));
    }
    v128.store(scores + block, a);
    v128.store(scores + block, b, 16);
    v128.store(scores + block, c, 32);
    v128.store(scores + block, d, 48);
    v128.store(scores + block, e, 64);
  }
  for (let at = back + 4; at < listedEnd; at += 4) {
    const start = rowStarts + 4 * load<usize>(at);
    for (let cell = 4 * load<usize>(start), end = 4 * load<usize>(start, 4); cell < end; cell += 4) {
      const sum = scores + 4 * load<usize>(tags + cell);
      store<i32>(sum, load<i32>(sum) + load<i32>(weights + cell));
    }
  }
}
