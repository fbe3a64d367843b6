// Myers's bit-parallel Levenshtein distance (1999), within Ukkonen's band (1985).
//
// Neighbouring cells of the table D differ by −1, 0 or +1, so 32 cells of a column fit in two words:
// `plus` has a bit for each row i where D[i][j] − D[i−1][j] is +1, and `minus` where it is −1. `rises`
// and `falls` say the same of D[i][j] − D[i][j−1]. The paper calls them Pv, Mv, Ph and Mh.
import { withRoom } from "@woodchuck/core";
import { MAX_TABLE_BYTES, tooLarge, widestBand } from "./limits";
import { DELETE, INSERT, MATCH, type OnMove, SUBSTITUTE } from "./moves";
import type { SymbolPair } from "./symbols";

/** Rows that cross the table together. Two words keep the processor busy, and still fit its registers. */
const STRIP = 64;
/** A traced column holds `plus` for the strip's two words, and then `minus`. */
const TRACED_WORDS = 4;

/** For each symbol, two words with a bit for each row of the strip that holds it. Zero between strips. */
let rowMasks = /* @__PURE__ */ new Int32Array(0);
/** D[i][j+1] − D[i][j] along the row i where one strip ends and the next begins. */
let edge = /* @__PURE__ */ new Int32Array(0);
const sharedTrace = /* @__PURE__ */ new Int32Array(2 ** 14);

/** The diagonals j − i that a path can touch if it costs no more than `limit`. */
function bandOf(rows: number, columns: number, limit: number) {
  const slack = (limit - Math.abs(columns - rows)) >> 1;
  const lowest = Math.min(0, columns - rows) - slack;
  const highest = Math.max(0, columns - rows) + slack;
  return { lowest, highest, stripWidth: Math.min(columns, STRIP + highest - lowest) };
}

/** The first strip starts at or above row 0, so that the last ends on the last row. */
const firstTop = (rows: number) => -(-rows & (STRIP - 1)) | 0;

/** The Levenshtein distance, or `Infinity` if it is over `maxDistance`. */
export function myersDistance(pair: SymbolPair, maxDistance: number): number {
  const rows = pair.source.length;
  const columns = pair.target.length;
  const gap = Math.abs(columns - rows);
  if (gap > maxDistance) return Infinity;
  if (rows === 0 || columns === 0) return gap;
  const bound = Math.min(maxDistance, Math.max(rows, columns)) | 0;
  // Similar sequences need only a narrow band, and a band that is too narrow fails early.
  for (let limit = gap + STRIP; 4 * limit <= bound; limit *= 2) {
    const distance = distanceInBand(pair, limit);
    if (distance <= limit) return distance;
  }
  const distance = distanceInBand(pair, bound);
  return distance <= bound ? distance : Infinity;
}

/** The distance if it is within `limit`, or else some larger number. Cells outside the band are overrated. */
function distanceInBand(pair: SymbolPair, limit: number, trace?: Int32Array): number {
  const { items: source, length: rows } = pair.source;
  const { items: target, length: columns } = pair.target;
  const { lowest, highest, stripWidth } = bandOf(rows, columns, limit);
  if (rowMasks.length < 2 * pair.largest + 2) rowMasks = withRoom(rowMasks, 2 * pair.largest + 2);
  if (edge.length < columns) edge = withRoom(edge, columns);
  const masks = rowMasks;
  const deltas = edge;
  for (let column = 0; column < columns; column++) deltas[column] = 1;

  let left = 0;
  let corner = 0; // D[top][left]
  let distance = 0;
  for (let top = firstTop(rows), traceAt = 0; top < rows; top += STRIP) {
    const first = Math.max(top, 0);
    const bottom = top + STRIP;
    for (let row = first; row < bottom; row++) masks[2 * source[row] + ((row - top) >> 5)] |= 1 << (row - top);
    crossStrip(target, left, Math.min(columns, bottom + highest), first - top, trace, traceAt);
    for (let row = first; row < bottom; row++) masks[2 * source[row] + ((row - top) >> 5)] = 0;
    if (trace) traceAt += TRACED_WORDS * stripWidth;

    corner += bottom - first;
    for (; left < bottom + lowest; left++) corner = (corner + deltas[left]) | 0;
    // Values never fall along a diagonal, so the one that ends in the answer tells when to give up.
    const diagonal = bottom + columns - rows;
    distance = corner;
    for (let column = left; column < diagonal; column++) distance = (distance + deltas[column]) | 0;
    if (distance > limit) break;
  }
  return distance;
}

/** Turns `edge` from the row above a strip into its last row. Its first `unused` rows pass `edge` through. */
function crossStrip(
  target: Int32Array,
  left: number,
  right: number,
  unused: number,
  trace: Int32Array | undefined,
  traceAt: number,
): void {
  const masks = rowMasks;
  const deltas = edge;
  let upperPlus = unused < 32 ? -1 << unused : 0;
  let lowerPlus = unused < 32 ? -1 : -1 << unused;
  let upperMinus = 0;
  let lowerMinus = 0;
  for (let column = left; column < right; column++) {
    const slot = target[column] << 1;
    const above = deltas[column];

    // `same` marks the cells that equal their neighbour up and to the left.
    let matches = masks[slot] | (above >>> 31);
    let same = (((matches & upperPlus) + upperPlus) ^ upperPlus) | matches | upperMinus;
    const upperRises = upperMinus | ~(same | upperPlus);
    const upperFalls = upperPlus & same;
    let risesAbove = (upperRises << 1) | ((above + 1) >> 1);
    upperPlus = (upperFalls << 1) | (above >>> 31) | ~(same | risesAbove);
    upperMinus = risesAbove & same;

    // The same step for the lower word. It is written out because a call could not return four words.
    matches = masks[slot | 1] | (upperFalls >>> 31);
    same = (((matches & lowerPlus) + lowerPlus) ^ lowerPlus) | matches | lowerMinus;
    const lowerRises = lowerMinus | ~(same | lowerPlus);
    const lowerFalls = lowerPlus & same;
    risesAbove = (lowerRises << 1) | (upperRises >>> 31);
    lowerPlus = (lowerFalls << 1) | (upperFalls >>> 31) | ~(same | risesAbove);
    lowerMinus = risesAbove & same;

    deltas[column] = (lowerRises >>> 31) - (lowerFalls >>> 31);
    if (trace !== undefined) {
      trace[traceAt++] = upperPlus;
      trace[traceAt++] = lowerPlus;
      trace[traceAt++] = upperMinus;
      trace[traceAt++] = lowerMinus;
    }
  }
}

/** Walks back along a cheapest alignment by the vertical differences (Hyyrö 2004), and returns its cost. */
export function myersAlignment(pair: SymbolPair, onMove: OnMove): number {
  const { items: source, length: rows } = pair.source;
  const { items: target, length: columns } = pair.target;
  const distance = myersDistance(pair, widestBand(rows, columns));
  if (distance === Infinity) throw tooLarge(rows, columns);
  const { lowest, stripWidth } = bandOf(rows, columns, distance);
  const words = Math.ceil(rows / STRIP) * stripWidth * TRACED_WORDS;
  if (4 * words > MAX_TABLE_BYTES) throw tooLarge(rows, columns);
  const trace = words <= sharedTrace.length ? sharedTrace : new Int32Array(words);
  distanceInBand(pair, distance, trace);

  const origin = firstTop(rows);
  let row = rows;
  let column = columns;
  while (row > 0 && column > 0) {
    const place = row - 1 - origin;
    const strip = place >> 6;
    const inStrip = column - 1 - Math.max(0, origin + STRIP * strip + lowest);
    const plusAt = (strip * stripWidth + inStrip) * TRACED_WORDS + ((place >> 5) & 1);
    const earlierMinusAt = plusAt - TRACED_WORDS + 2;
    if ((trace[plusAt] >>> place) & 1) onMove(DELETE, --row, column);
    else if (inStrip > 0 && (trace[earlierMinusAt] >>> place) & 1) onMove(INSERT, row, --column);
    else onMove(source[--row] === target[--column] ? MATCH : SUBSTITUTE, row, column);
  }
  while (row > 0) onMove(DELETE, --row, column);
  while (column > 0) onMove(INSERT, row, --column);
  return distance;
}
