// The SIMD form of `PlainRows` in src/linear/row-table.ts. Addresses are in bytes.

const END: i32 = -2;
/** Rows are summed this many bytes at a time, in registers. */
const BLOCK: usize = 40;

let rowStarts: usize, entries: usize, featureCount: i32, sums: usize, table: usize, pitch: usize;
/** Keeps the loads of `fetchAhead` from being optimised away. */
export let fetched: i32 = 0;

export function useTable(
  starts: usize,
  entriesAt: usize,
  features: i32,
  sumsAt: usize,
  tableAt: usize,
  rowBytes: usize,
): void {
  rowStarts = starts;
  entries = entriesAt;
  featureCount = features;
  sums = sumsAt;
  table = tableAt;
  pitch = rowBytes;
}

/** Reads the start of every term's weights. With no branch on what it reads, this loop's cache misses overlap. */
function fetchAhead(terms: usize, end: usize, denseCount: i32): void {
  let all = 0;
  for (; terms < end; terms += 4) {
    const term = load<i32>(terms);
    const feature = term & -(<i32>(<u32>(term - denseCount) < <u32>(featureCount - denseCount)));
    const row = (term - featureCount + denseCount) & -(<i32>(term >= featureCount));
    all ^= load<i32>(entries + 4 * load<usize>(rowStarts + 4 * <usize>feature));
    all ^= load<i32>(table + pitch * <usize>row);
  }
  fetched = all;
}

function addDense(list: usize, end: usize): void {
  for (let block: usize = 0; block < pitch; block += BLOCK) {
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    for (let at = list; at < end; at += 4) {
      const row = load<usize>(at) + block;
      a = i32x4.add(a, v128.load16x4_s(row));
      b = i32x4.add(b, v128.load16x4_s(row, 8));
      c = i32x4.add(c, v128.load16x4_s(row, 16));
      d = i32x4.add(d, v128.load16x4_s(row, 24));
      e = i32x4.add(e, v128.load16x4_s(row, 32));
    }
    const to = sums + 2 * block;
    v128.store(to, a);
    v128.store(to, b, 16);
    v128.store(to, c, 32);
    v128.store(to, d, 48);
    v128.store(to, e, 64);
  }
}

function addSparse(list: usize, end: usize): void {
  for (; list < end; list += 4) {
    const start = rowStarts + 4 * load<usize>(list);
    const last = entries + 4 * load<usize>(start, 4);
    for (let at = entries + 4 * load<usize>(start); at < last; at += 4) {
      const sum = sums + 4 * <usize>load<u16>(at);
      store<i32>(sum, load<i32>(sum) + <i32>load<i16>(at, 2));
    }
  }
}

/** As many bytes again after the terms are scratch, and four more. The terms themselves are overwritten. */
export function sum(terms: usize, end: usize, denseCount: i32, target: usize): void {
  fetchAhead(terms, end, denseCount);
  let dense = terms;
  let sparse = end;
  for (let at = terms; at < end; at += 4) {
    const term = load<i32>(at);
    if (term != END) {
      // Each term is written to both lists and stays in one, so that there is no branch to mispredict.
      const isKept = <i32>(term >= featureCount);
      store<usize>(dense, table + pitch * <usize>(term - ((featureCount - denseCount) & -isKept)));
      store<i32>(sparse, term);
      dense += 4 * <usize>(isKept | (<i32>(<u32>term < <u32>denseCount)));
      sparse += 4 * <usize>(<u32>(term - denseCount) < <u32>(featureCount - denseCount));
      continue;
    }
    addDense(terms, dense);
    addSparse(end, sparse);
    for (let byte: usize = 0; byte < pitch; byte += 8) {
      const four = v128.load(sums + 2 * byte);
      v128.store64_lane(target + byte, i16x8.narrow_i32x4_s(four, four), 0);
    }
    target += pitch;
    dense = terms;
    sparse = end;
  }
}
