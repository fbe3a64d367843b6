import { addTo, VECTOR } from "../simd";
import { prefetchRows } from "./prefetch";

function addScaledRow(target: usize, source: usize, scale: v128, rowBytes: usize): void {
  for (let at: usize = 0; at < rowBytes; at += VECTOR)
    addTo(target + at, f32x4.mul(scale, v128.load(source + at)));
}

/** product[r] += value × table[tableRows[column]], for each entry (r, column, value) of a batch. */
export function sparseProduct(
  rowCount: usize,
  rowStarts: usize,
  columns: usize,
  values: usize,
  tableRows: usize,
  tableRowCount: usize,
  table: usize,
  product: usize,
  rowBytes: usize,
): void {
  prefetchRows(table, tableRows, tableRowCount, rowBytes);
  for (let row: usize = 0, entry: usize = 0; row < rowCount; row++) {
    for (const end = load<usize>(rowStarts + 4 * row, 4); entry < end; entry++) {
      const tableRow = load<usize>(tableRows + 4 * load<usize>(columns + 4 * entry));
      addScaledRow(
        product + row * rowBytes,
        table + tableRow * rowBytes,
        v128.load32_splat(values + 4 * entry),
        rowBytes,
      );
    }
  }
}

/** gradient[column] += value × upstream[r], for each entry (r, column, value) of a batch. */
export function sparseProductGradient(
  rowCount: usize,
  rowStarts: usize,
  columns: usize,
  values: usize,
  upstream: usize,
  gradient: usize,
  rowBytes: usize,
): void {
  for (let row: usize = 0, entry: usize = 0; row < rowCount; row++) {
    for (const end = load<usize>(rowStarts + 4 * row, 4); entry < end; entry++) {
      const target = gradient + load<usize>(columns + 4 * entry) * rowBytes;
      addScaledRow(target, upstream + row * rowBytes, v128.load32_splat(values + 4 * entry), rowBytes);
    }
  }
}
