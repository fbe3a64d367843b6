import { multiplyAdd, VECTOR } from "../../../../tools/assembly/simd";
import { pitchOf } from "./lanes";
import { pack, panelBytes } from "./pack";
import { addRowDots, addRowProduct } from "./row-product";

// C = start + A × B, blocked for the caches as in Goto and van de Geijn 2008. Each number of C is summed
// in an order that depends only on the depth, so any split of C among threads gives the same bits.

// The bits of a product's `form`, as in src/ops/wasm/product.ts.
const TRANSPOSE_A: u32 = 1;
export const TRANSPOSE_B: u32 = 2;
/** B is the result of `packRight`. */
export const PACKED_B: u32 = 4;
/** A has too few rows to repay packing. */
export const ROW_BY_ROW: u32 = 8;

/** A tile's eight sums, its operands and one product fill the vector registers of x86-64. */
export const TILE_ROWS: usize = 4;
const TILE_COLUMNS: usize = 8;
const A_WIDTH: usize = 4 * TILE_ROWS;
const B_WIDTH: usize = 4 * TILE_COLUMNS;

// A block of A stays in the first-level cache, and a block of B in the second.
const BLOCK_ROWS: usize = 16;
const BLOCK_COLUMNS: usize = 256;
const BLOCK_DEPTH: usize = 256;

// Globals belong to one instance, and so to one thread.
let blockA: usize = 0;
let blockB: usize = 0;

/** Lays out this thread's memory from `start`, and returns its end. */
export function useScratch(start: usize): usize {
  blockA = start;
  blockB = blockA + 4 * BLOCK_ROWS * BLOCK_DEPTH;
  return blockB + 4 * BLOCK_COLUMNS * BLOCK_DEPTH;
}

/** Packs the panels from `first` to `end` of a B that many products will use. */
export function packRight(
  first: usize,
  end: usize,
  panels: usize,
  b: usize,
  pitch: usize,
  columns: usize,
  depth: usize,
  form: u32,
): void {
  const column = first * TILE_COLUMNS;
  const lines = min(end * TILE_COLUMNS, columns) - column;
  const source = b + offsetIn(pitch, column, 0, (form & TRANSPOSE_B) != 0);
  pack(
    panels + first * panelBytes(depth, B_WIDTH),
    B_WIDTH,
    source,
    pitch,
    lines,
    depth,
    (form & TRANSPOSE_B) != 0,
  );
}

/** Works out the parts of C from `first` to `end`, which are counted along its rows. */
export function product(
  first: usize,
  end: usize,
  partRows: usize,
  partColumns: usize,
  c: usize,
  start: usize,
  startPitch: usize,
  a: usize,
  aPitch: usize,
  b: usize,
  bPitch: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  form: u32,
): void {
  const pitch = pitchOf(columns);
  const across = (columns + partColumns - 1) / partColumns;
  for (let part = first; part < end; part++) {
    const row = (part / across) * partRows;
    const column = (part % across) * partColumns;
    multiply(
      c + row * pitch + 4 * column,
      pitch,
      start ? start + row * startPitch + 4 * column : 0,
      startPitch,
      a + offsetIn(aPitch, row, 0, !(form & TRANSPOSE_A)),
      aPitch,
      b + offsetIn(bPitch, column, 0, (form & TRANSPOSE_B) != 0),
      bPitch,
      min(partRows, rows - row),
      min(partColumns, columns - column),
      depth,
      form,
    );
  }
}

function offsetIn(pitch: usize, line: usize, k: usize, linesAreRows: bool): usize {
  return linesAreRows ? line * pitch + 4 * k : k * pitch + 4 * line;
}

/** `start` may be C itself, one row with a pitch of 0, or the address 0 for zeros. */
export function multiply(
  c: usize,
  pitch: usize,
  start: usize,
  startPitch: usize,
  a: usize,
  aPitch: usize,
  b: usize,
  bPitch: usize,
  rows: usize,
  columns: usize,
  depth: usize,
  form: u32,
): void {
  const aByRows = !(form & TRANSPOSE_A);
  const bByRows = (form & TRANSPOSE_B) != 0;
  if (form & ROW_BY_ROW || depth == 0) {
    for (let row: usize = 0; row < rows; row++, c += pitch, a += aPitch) {
      if (start) memory.copy(c, start + row * startPitch, pitchOf(columns));
      else memory.fill(c, 0, pitchOf(columns));
      if (bByRows) addRowDots(c, a, b, bPitch, columns, depth);
      else addRowProduct(c, a, b, bPitch, columns, depth);
    }
    return;
  }
  const layers = (depth + BLOCK_DEPTH - 1) / BLOCK_DEPTH;
  const layerDepth = ((depth + layers - 1) / layers + 3) & ~3;
  const blockColumns = form & PACKED_B ? columns : BLOCK_COLUMNS;
  for (let left: usize = 0; left < columns; left += blockColumns) {
    const right = min(left + blockColumns, columns);
    for (let k: usize = 0; k < depth; k += layerDepth) {
      const deep = min(layerDepth, depth - k);
      const panels = form & PACKED_B ? b + k * B_WIDTH : blockB;
      const aPanel = panelBytes(deep, A_WIDTH);
      const bPanel = panelBytes(form & PACKED_B ? depth : deep, B_WIDTH);
      if (!(form & PACKED_B))
        pack(blockB, B_WIDTH, b + offsetIn(bPitch, left, k, bByRows), bPitch, right - left, deep, bByRows);
      const from = k ? c : start;
      const fromPitch = k ? pitch : startPitch;
      for (let top: usize = 0; top < rows; top += BLOCK_ROWS) {
        const bottom = min(top + BLOCK_ROWS, rows);
        pack(blockA, A_WIDTH, a + offsetIn(aPitch, top, k, aByRows), aPitch, bottom - top, deep, aByRows);
        for (let column = left, q = panels; column < right; column += TILE_COLUMNS, q += bPanel) {
          for (let row = top, p = blockA; row < bottom; row += TILE_ROWS, p += aPanel) {
            const base = from ? from + row * fromPitch + 4 * column : 0;
            tile(
              p,
              q,
              deep,
              c + row * pitch + 4 * column,
              pitch,
              base,
              fromPitch,
              bottom - row,
              right - column > 4,
            );
          }
        }
      }
    }
  }
}

/** A panel of A times a panel of B. At the edges of C it stores fewer `rows`, or one vector of each. */
function tile(
  a: usize,
  b: usize,
  depth: usize,
  c: usize,
  pitch: usize,
  start: usize,
  startPitch: usize,
  rows: usize,
  wide: bool,
): void {
  let left0 = f32x4.splat(0);
  let left1 = left0;
  let left2 = left0;
  let left3 = left0;
  let right0 = left0;
  let right1 = left0;
  let right2 = left0;
  let right3 = left0;
  const end = a + depth * A_WIDTH;
  do {
    const left = v128.load(b);
    const right = v128.load(b, VECTOR);
    let value = v128.load32_splat(a);
    left0 = multiplyAdd(value, left, left0);
    right0 = multiplyAdd(value, right, right0);
    value = v128.load32_splat(a, 4);
    left1 = multiplyAdd(value, left, left1);
    right1 = multiplyAdd(value, right, right1);
    value = v128.load32_splat(a, 8);
    left2 = multiplyAdd(value, left, left2);
    right2 = multiplyAdd(value, right, right2);
    value = v128.load32_splat(a, 12);
    left3 = multiplyAdd(value, left, left3);
    right3 = multiplyAdd(value, right, right3);
    b += B_WIDTH;
  } while ((a += A_WIDTH) != end);
  inline.always(storeRow(c, start, 0, left0, right0, wide));
  if (rows > 1) inline.always(storeRow(c + pitch, start, startPitch, left1, right1, wide));
  if (rows > 2) inline.always(storeRow(c + 2 * pitch, start, 2 * startPitch, left2, right2, wide));
  if (rows > 3) inline.always(storeRow(c + 3 * pitch, start, 3 * startPitch, left3, right3, wide));
}

function storeRow(c: usize, start: usize, offset: usize, left: v128, right: v128, wide: bool): void {
  v128.store(c, start ? f32x4.add(left, v128.load(start + offset)) : left);
  if (wide) v128.store(c, start ? f32x4.add(right, v128.load(start + offset, VECTOR)) : right, VECTOR);
}
