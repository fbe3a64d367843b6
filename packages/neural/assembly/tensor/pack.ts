import { VECTOR } from "../../../../tools/assembly/simd";
import { inRow } from "./lanes";

// A product pairs lines (the rows of A with the columns of B) along their depth. Packing puts a few lines
// side by side in a panel, one depth after another, so that the innermost loop reads memory in order.
// `width` is the bytes of a panel at one depth: one vector or two.

/** Panels are packed four depths at a time. */
export function panelBytes(depth: usize, width: usize): usize {
  return ((depth + 3) & ~3) * width;
}

/** Packs lines that are the rows of `source` if `areRows`, or else its columns. Missing lines are zeros. */
export function pack(
  panels: usize,
  width: usize,
  source: usize,
  pitch: usize,
  lines: usize,
  depth: usize,
  areRows: bool,
): void {
  const size = panelBytes(depth, width);
  if (areRows) packRows(panels, width, size, source, pitch, lines, depth);
  else packColumns(panels, width, size, source, pitch, lines, depth);
  if (width == VECTOR || (lines - 1) & 4) return;
  const emptyHalf = panels + (lines / 8) * size + VECTOR;
  for (let at: usize = 0; at < size; at += width) v128.store(emptyHalf + at, f32x4.splat(0));
}

/** Where a line, which is a multiple of four, starts among the panels. */
function offsetOf(line: usize, width: usize, size: usize): usize {
  return width == VECTOR ? (line >> 2) * size : (line >> 3) * size + (line & 4) * 4;
}

function packColumns(
  panels: usize,
  width: usize,
  size: usize,
  source: usize,
  pitch: usize,
  lines: usize,
  depth: usize,
): void {
  for (let k: usize = 0; k < depth; k += 4, panels += 4 * width) {
    const a = source + k * pitch;
    const b = source + min(k + 1, depth - 1) * pitch;
    const c = source + min(k + 2, depth - 1) * pitch;
    const d = source + min(k + 3, depth - 1) * pitch;
    for (let line: usize = 0; line < lines; line += 4) {
      const to = panels + inline.always(offsetOf(line, width, size));
      v128.store(to, v128.load(a + 4 * line));
      v128.store(to + width, v128.load(b + 4 * line));
      v128.store(to + 2 * width, v128.load(c + 4 * line));
      v128.store(to + 3 * width, v128.load(d + 4 * line));
    }
  }
}

/** Transposes blocks of 4 × 4. */
function packRows(
  panels: usize,
  width: usize,
  size: usize,
  source: usize,
  pitch: usize,
  lines: usize,
  depth: usize,
): void {
  for (let line: usize = 0; line < lines; line += 4) {
    const rowA = source + line * pitch;
    const rowB = source + min(line + 1, lines - 1) * pitch;
    const rowC = source + min(line + 2, lines - 1) * pitch;
    const rowD = source + min(line + 3, lines - 1) * pitch;
    const present = inRow(4 * line, lines);
    let to = panels + offsetOf(line, width, size);
    for (let at: usize = 0; at < 4 * depth; at += VECTOR, to += 4 * width) {
      const a = v128.load(rowA + at);
      const b = v128.load(rowB + at);
      const c = v128.load(rowC + at);
      const d = v128.load(rowD + at);
      const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
      const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
      const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
      const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
      v128.store(to, v128.and(v128.shuffle<f64>(abLow, cdLow, 0, 2), present));
      v128.store(to + width, v128.and(v128.shuffle<f64>(abLow, cdLow, 1, 3), present));
      v128.store(to + 2 * width, v128.and(v128.shuffle<f64>(abHigh, cdHigh, 0, 2), present));
      v128.store(to + 3 * width, v128.and(v128.shuffle<f64>(abHigh, cdHigh, 1, 3), present));
    }
  }
}
