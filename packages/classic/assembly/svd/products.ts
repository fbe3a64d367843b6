import { multiplyAdd } from "../../../../tools/assembly/simd";
import { entriesBefore, ENTRY_BYTES, startsOf } from "./strips";

// A tall dense matrix is stored as panels of 32 columns, one after another. A row of a panel fits in
// eight registers. Each kernel takes a range first.
const PANEL: usize = 32;
const ROW_BYTES: usize = 4 * PANEL;
/** So many rows of a panel stay in the first cache, and are few enough to sum in single precision. */
const CHUNK: usize = 128;

/**
 * target = Σ weight × row, the loop of all three products. Dense weights lie `step` bytes apart and go
 * with consecutive rows. Sparse ones are entries that name their rows.
 */
function combineRows(
  target: usize,
  weights: usize,
  count: usize,
  step: usize,
  rows: usize,
  sparse: bool,
  adds: bool,
): void {
  const zero = f32x4.splat(0);
  let a = adds ? v128.load(target) : zero;
  let b = adds ? v128.load(target, 16) : zero;
  let c = adds ? v128.load(target, 32) : zero;
  let d = adds ? v128.load(target, 48) : zero;
  let e = adds ? v128.load(target, 64) : zero;
  let f = adds ? v128.load(target, 80) : zero;
  let g = adds ? v128.load(target, 96) : zero;
  let h = adds ? v128.load(target, 112) : zero;
  for (const end = weights + count * step; weights < end; weights += step) {
    const row = sparse ? rows + load<usize>(weights) * ROW_BYTES : rows;
    const weight = sparse ? v128.load32_splat(weights, 4) : v128.load32_splat(weights);
    a = multiplyAdd(weight, v128.load(row), a);
    b = multiplyAdd(weight, v128.load(row, 16), b);
    c = multiplyAdd(weight, v128.load(row, 32), c);
    d = multiplyAdd(weight, v128.load(row, 48), d);
    e = multiplyAdd(weight, v128.load(row, 64), e);
    f = multiplyAdd(weight, v128.load(row, 80), f);
    g = multiplyAdd(weight, v128.load(row, 96), g);
    h = multiplyAdd(weight, v128.load(row, 112), h);
    if (!sparse) rows += ROW_BYTES;
  }
  v128.store(target, a);
  v128.store(target, b, 16);
  v128.store(target, c, 32);
  v128.store(target, d, 48);
  v128.store(target, e, 64);
  v128.store(target, f, 80);
  v128.store(target, g, 96);
  v128.store(target, h, 112);
}

/** The first row with at least `work` entries and rows of strips before it. */
function rowAfter(work: usize, rowCount: usize, strips: usize, rowStarts: usize): usize {
  let low: usize = 0;
  for (let high = rowCount; low < high;) {
    const middle = (low + high) >> 1;
    if (middle * strips + entriesBefore(middle, rowCount, strips, rowStarts) < work) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** product = sparse × panel. Rows differ greatly in length, so the range counts work, as `rowAfter` does. */
export function sparseProduct(
  from: usize,
  to: usize,
  rowCount: usize,
  strips: usize,
  rowStarts: usize,
  entries: usize,
  panel: usize,
  product: usize,
): void {
  const first = rowAfter(from, rowCount, strips, rowStarts);
  const end = rowAfter(to, rowCount, strips, rowStarts);
  memory.fill(product + first * ROW_BYTES, 0, (end - first) * ROW_BYTES);
  for (let strip: usize = 0; strip < strips; strip++) {
    const starts = startsOf(strip, rowCount, rowStarts);
    for (let row = first; row < end; row++) {
      const start = load<usize>(starts + 4 * row);
      const count = load<usize>(starts + 4 * row, 4) - start;
      if (count == 0) continue;
      inline.always(
        combineRows(
          product + row * ROW_BYTES,
          entries + start * ENTRY_BYTES,
          count,
          ENTRY_BYTES,
          panel,
          true,
          true,
        ),
      );
    }
  }
}

/**
 * Adds rows of leftᵀ × right to `product`, a square of doubles. It is taken to be symmetric, so
 * panels below the diagonal are left out. `scratch` has a row of a panel for each row of the product.
 */
export function innerProducts(
  from: usize,
  to: usize,
  rowCount: usize,
  panels: usize,
  left: usize,
  right: usize,
  product: usize,
  scratch: usize,
): void {
  const panelBytes = rowCount * ROW_BYTES;
  for (let first: usize = 0; first < rowCount; first += CHUNK) {
    const count = min(CHUNK, rowCount - first);
    for (let panel = from / PANEL; panel < panels; panel++) {
      const rows = right + panel * panelBytes + first * ROW_BYTES;
      for (let column = from, end = min(to, (panel + 1) * PANEL); column < end; column++) {
        const weights = left + (column / PANEL) * panelBytes + first * ROW_BYTES + 4 * (column % PANEL);
        const sums = scratch + column * ROW_BYTES;
        inline.always(combineRows(sums, weights, count, ROW_BYTES, rows, false, false));
        const totals = product + 2 * ROW_BYTES * (column * panels + panel);
        for (let at: usize = 0; at < ROW_BYTES; at += 8) {
          const pair = f64x2.promote_low_f32x4(v128.load64_zero(sums + at));
          v128.store(totals + 2 * at, f64x2.add(v128.load(totals + 2 * at), pair));
        }
      }
    }
  }
}

/** product = tall × square, both in panels. An upper `triangular` square saves the panels below its diagonal. */
export function denseProduct(
  from: usize,
  to: usize,
  rowCount: usize,
  panels: usize,
  tall: usize,
  square: usize,
  product: usize,
  triangular: bool,
): void {
  const panelBytes = rowCount * ROW_BYTES;
  for (let first = from; first < to; first += CHUNK) {
    for (let panel: usize = 0; panel < panels; panel++) {
      const depth = triangular ? panel + 1 : panels;
      for (let inner: usize = 0; inner < depth; inner++) {
        const rows = square + (panel * panels + inner) * PANEL * ROW_BYTES;
        for (let row = first, end = min(first + CHUNK, to); row < end; row++) {
          const weights = tall + inner * panelBytes + row * ROW_BYTES;
          inline.always(
            combineRows(
              product + panel * panelBytes + row * ROW_BYTES,
              weights,
              PANEL,
              4,
              rows,
              false,
              inner > 0,
            ),
          );
        }
      }
    }
  }
}
