// Myers's bit-parallel Levenshtein distance (1999), within a band of diagonals.
//
// Neighbouring cells of the table D differ by −1, 0 or +1, so 64 cells of a column fit in two words:
// `plus` has a bit for each row i where D[i][j] − D[i−1][j] is +1, and `minus` where it is −1. `rises`
// and `falls` say the same of D[i][j] − D[i][j−1]. The paper calls them Pv, Mv, Ph and Mh.
//
// The table is crossed a strip of 64 rows at a time. Memory starts with a word for each symbol, which
// has a bit for each row of the strip that holds the symbol, and is zero between strips.

const STRIP = 64;

/** Spreads `length` bytes out into 32-bit symbols. It may copy up to three too many. */
export function widen(bytes: usize, length: i32, symbols: usize): void {
  for (const end = bytes + length; bytes < end; bytes += 4, symbols += 16) {
    store<u32>(symbols, load<u8>(bytes));
    store<u32>(symbols, load<u8>(bytes, 1), 4);
    store<u32>(symbols, load<u8>(bytes, 2), 8);
    store<u32>(symbols, load<u8>(bytes, 3), 12);
  }
}

function maskAddress(symbol: usize): usize {
  return load<u32>(symbol) << 3;
}

/**
 * The target follows the source in memory. Returns the distance if it is within `limit`, or else some larger
 * number. Only the diagonals j − i from `lowest` to `highest` are filled; cells outside them are overrated.
 *
 * `edge` describes the row where one strip ends and the next begins, with two bytes for each column: whether
 * the row falls there, and whether it does not rise. With a `tracePitch`, the strips leave their columns'
 * `plus` and `minus` at `trace`, that far apart.
 *
 * A run that starts past strip 0 goes on from the `edge` that it is given, and is good only for its trace.
 */
export function distanceInBand(
  source: usize,
  rows: i32,
  columns: i32,
  lowest: i32,
  highest: i32,
  limit: i32,
  edge: usize,
  trace: usize,
  tracePitch: usize,
  firstStrip: i32,
  endStrip: i32,
): i32 {
  const target = source + 4 * rows;
  // The first strip starts at or above row 0, so that the last ends on the last row.
  let top = STRIP * firstStrip - (-rows & (STRIP - 1));
  if (firstStrip === 0) for (let column = 0; column < columns; column += 4) store<u64>(edge + 2 * column, 0);
  let left = max(0, top + lowest);
  let corner = 0; // D[top][left]
  let distance = columns;
  for (let strip = firstStrip; strip < endStrip; strip++, top += STRIP, trace += tracePitch) {
    const first = max(top, 0);
    const bottom = top + STRIP;
    const right = min(columns, bottom + highest);
    const firstBit = u64(1) << (first - top);
    markRows(source + 4 * first, firstBit);
    crossStrip(target + 4 * left, target + 4 * right, edge + 2 * left, -firstBit, tracePitch ? trace : 0);
    clearRows(source + 4 * first, source + 4 * bottom);

    const nextLeft = max(0, bottom + lowest);
    corner += bottom - first + changeAlong(edge, left, nextLeft);
    left = nextLeft;
    // Values never fall along a diagonal, so the one that ends in the answer tells when to give up.
    distance = corner + changeAlong(edge, left, max(left, bottom + columns - rows));
    if (distance > limit) break;
  }
  return distance;
}

// The three loops are exported so that the compiler does not inline them, and each has the registers to itself.

export function markRows(symbol: usize, bit: u64): void {
  for (; bit; symbol += 4, bit <<= 1) {
    const mask = maskAddress(symbol);
    store<u64>(mask, load<u64>(mask) | bit);
  }
}

export function clearRows(symbol: usize, end: usize): void {
  for (; symbol < end; symbol += 4) store<u64>(maskAddress(symbol), 0);
}

/** Turns `edge` from the row above a strip into its last row. Rows outside `usedRows` pass it through. */
export function crossStrip(symbol: usize, end: usize, edge: usize, usedRows: u64, trace: usize): void {
  let plus = usedRows;
  let minus: u64 = 0;
  for (; symbol < end; symbol += 4, edge += 2) {
    const fallsIn = u64(load<u8>(edge));
    const matches = load<u64>(maskAddress(symbol)) | fallsIn;
    const carries = (matches & plus) + plus;
    const falls = ((carries ^ plus) | matches) & plus;
    // The complement of `rises` takes fewer steps, and each column waits for the last.
    const noRises = (carries | (plus | matches)) & ~minus;
    const noRisesAbove = (noRises << 1) | u64(load<u8>(edge, 1));
    const canFall = matches | minus;
    plus = (falls << 1) | fallsIn | (noRisesAbove & ~canFall);
    minus = canFall & ~noRisesAbove;
    store<u8>(edge, falls >> 63);
    store<u8>(edge, noRises >> 63, 1);
    if (trace) {
      store<u64>(trace, plus);
      store<u64>(trace, minus, 8);
      trace += 16;
    }
  }
}

/** D[i][end] − D[i][start] along the edge: each column adds 1, less 1 for each of its bytes that is set. */
function changeAlong(edge: usize, start: i32, end: i32): i32 {
  let change = end - start;
  for (; start + 4 <= end; start += 4) change -= i32(popcnt(load<u64>(edge + 2 * start)));
  for (; start < end; start++) change -= popcnt(i32(load<u16>(edge + 2 * start)));
  return change;
}

/**
 * The distance for a source of 1 to 64 bytes. Building the masks would take half the time, so the source
 * stays in four vectors, and is compared with each byte of the target. Bits past its end are never read.
 */
export function byteDistance(source: usize, rows: i32, target: usize, columns: i32): i32 {
  const first = v128.load(source);
  const second = v128.load(source, 16);
  const third = v128.load(source, 32);
  const fourth = v128.load(source, 48);
  let plus: u64 = -1;
  let minus: u64 = 0;
  for (const end = target + columns; target < end; target++) {
    const byte = v128.load8_splat(target);
    const low = i8x16.bitmask(i8x16.eq(first, byte)) | (i8x16.bitmask(i8x16.eq(second, byte)) << 16);
    const high = i8x16.bitmask(i8x16.eq(third, byte)) | (i8x16.bitmask(i8x16.eq(fourth, byte)) << 16);
    const matches = u64(u32(low)) | (u64(u32(high)) << 32);
    // The step of `crossStrip`, below a row that always rises.
    const carries = (matches & plus) + plus;
    const falls = ((carries ^ plus) | matches) & plus;
    const noRisesAbove = ((carries | (plus | matches)) & ~minus) << 1;
    const canFall = matches | minus;
    plus = (falls << 1) | (noRisesAbove & ~canFall);
    minus = canFall & ~noRisesAbove;
  }
  const unusedRows = STRIP - rows;
  return columns + i32(popcnt(plus << unusedRows) - popcnt(minus << unusedRows));
}
