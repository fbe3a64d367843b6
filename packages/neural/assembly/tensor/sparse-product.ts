import { addTo, multiplyAdd, VECTOR } from "../../../../tools/assembly/simd";
import { prefetchRows } from "./prefetch";

// Both kernels work on a tile of up to four vectors of a dense row, which stays in registers while
// the sparse row's entries go by. `vectors` is the same for a whole batch, so its tests cost little.
const TILE: usize = 4 * VECTOR;

/** product[r] = Σ value × table[tableRows[column]], over the entries (r, column, value) of a batch. */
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
  for (let row: usize = 0; row < rowCount; row++, product += rowBytes) {
    const end = 4 * load<usize>(rowStarts + 4 * row, 4);
    for (let at: usize = 0; at < rowBytes; at += TILE) {
      const vectors = (rowBytes - at) / VECTOR;
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      for (let entry = 4 * load<usize>(rowStarts + 4 * row); entry < end; entry += 4) {
        const source = table + at + load<usize>(tableRows + 4 * load<usize>(columns + entry)) * rowBytes;
        const value = v128.load32_splat(values + entry);
        a = multiplyAdd(value, v128.load(source), a);
        if (vectors == 1) continue;
        b = multiplyAdd(value, v128.load(source, 16), b);
        if (vectors == 2) continue;
        c = multiplyAdd(value, v128.load(source, 32), c);
        if (vectors == 3) continue;
        d = multiplyAdd(value, v128.load(source, 48), d);
      }
      v128.store(product + at, a);
      if (vectors > 1) v128.store(product + at, b, 16);
      if (vectors > 2) v128.store(product + at, c, 32);
      if (vectors > 3) v128.store(product + at, d, 48);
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
  for (let row: usize = 0; row < rowCount; row++, upstream += rowBytes) {
    const end = 4 * load<usize>(rowStarts + 4 * row, 4);
    for (let at: usize = 0; at < rowBytes; at += TILE) {
      const vectors = (rowBytes - at) / VECTOR;
      // Vectors past the row's end are read but not used. `gradient` lies after them, so they exist.
      const a = v128.load(upstream + at);
      const b = v128.load(upstream + at, 16);
      const c = v128.load(upstream + at, 32);
      const d = v128.load(upstream + at, 48);
      for (let entry = 4 * load<usize>(rowStarts + 4 * row); entry < end; entry += 4) {
        const target = gradient + at + load<usize>(columns + entry) * rowBytes;
        const value = v128.load32_splat(values + entry);
        addTo(target, f32x4.mul(value, a));
        if (vectors == 1) continue;
        addTo(target + 16, f32x4.mul(value, b));
        if (vectors == 2) continue;
        addTo(target + 32, f32x4.mul(value, c));
        if (vectors == 3) continue;
        addTo(target + 48, f32x4.mul(value, d));
      }
    }
  }
}
