import { sumRows } from "./rows";

/**
 * Applies the parts from `first` up to `end` of a map that `linear-map.ts` in `src/crf` lays out: each row of
 * `target` becomes a sum of rows of `rowSource`, and then single cells of `cellSource` are added to it.
 */
export function applyMap(
  first: usize,
  end: usize,
  parts: usize,
  rowStarts: usize,
  rows: usize,
  cells: usize,
  pitch: usize,
  target: usize,
  rowSource: usize,
  cellSource: usize,
): void {
  for (let part = parts + 8 * first; part < parts + 8 * end; part += 8) {
    const endRow = load<usize>(part, 8);
    for (let row = load<usize>(part); row < endRow; row++) {
      const list = rows + 4 * load<usize>(rowStarts + 4 * row);
      const listEnd = rows + 4 * load<usize>(rowStarts + 4 * row, 4);
      inline.always(sumRows(target + row * pitch, rowSource, pitch, list, listEnd, 0, false));
    }
    const endCell = cells + 8 * load<usize>(part, 12);
    for (let cell = cells + 8 * load<usize>(part, 4); cell < endCell; cell += 8) {
      const to = target + 4 * load<usize>(cell);
      store<f32>(to, load<f32>(to) + load<f32>(cellSource + 4 * load<usize>(cell, 4)));
    }
  }
}
