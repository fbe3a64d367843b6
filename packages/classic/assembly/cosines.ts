// Cosines of unit queries with a tile of rows. Rows lie end to end, so the last vector of one may reach into the
// next; queries are padded with zeros to whole vectors, which cancels that. Rows are read four at a time, so the
// host leaves room for a multiple of four.
import { addPairs, sumLanes, VECTOR } from "../../../tools/assembly/simd";

/** Writes 1 / length for each row, or 0 for a row of zeros. */
export function inverseLengths(rows: usize, rowCount: usize, rowBytes: usize, scales: usize): void {
  const whole = rowBytes & ~(VECTOR - 1);
  const tail = i32x4.lt_s(i32x4(0, 4, 8, 12), i32x4.splat(<i32>(rowBytes - whole)));
  for (let row: usize = 0; row < rowCount; row++) {
    const start = rows + row * rowBytes;
    const last = v128.and(v128.load(start + whole), tail);
    let squares = f32x4.mul(last, last);
    for (let at: usize = 0; at < whole; at += VECTOR) {
      const values = v128.load(start + at);
      squares = addProduct(squares, values, values);
    }
    const sum = sumLanes(squares);
    store<f32>(scales + 4 * row, sum > 0 ? 1 / Mathf.sqrt(sum) : 0);
  }
}

/** Writes each query's cosines with the rows, `outputBytes` after those of the query before. */
export function cosines(
  rows: usize,
  rowCount: usize,
  rowBytes: usize,
  scales: usize,
  queries: usize,
  queryCount: usize,
  output: usize,
  outputBytes: usize,
): void {
  const queryBytes = (rowBytes + VECTOR - 1) & ~(VECTOR - 1);
  for (let query: usize = 0; query < queryCount; query += 2) {
    const first = queries + query * queryBytes;
    for (let row: usize = 0; row < rowCount; row += 4) {
      const block = rows + row * rowBytes;
      const scale = v128.load(scales + 4 * row);
      const target = output + query * outputBytes + 4 * row;
      if (query + 1 === queryCount) fourByOne(block, rowBytes, first, scale, target);
      else fourByTwo(block, rowBytes, first, first + queryBytes, scale, target, target + outputBytes);
    }
  }
}

function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

function storeCosines(target: usize, a: v128, b: v128, c: v128, d: v128, scale: v128): void {
  v128.store(target, f32x4.mul(addPairs(addPairs(a, b), addPairs(c, d)), scale));
}

function fourByOne(rows: usize, rowBytes: usize, query: usize, scale: v128, target: usize): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let at: usize = 0; at < rowBytes; at += VECTOR) {
    const values = v128.load(query + at);
    a = addProduct(a, values, v128.load(rows + at));
    b = addProduct(b, values, v128.load(rows + rowBytes + at));
    c = addProduct(c, values, v128.load(rows + 2 * rowBytes + at));
    d = addProduct(d, values, v128.load(rows + 3 * rowBytes + at));
  }
  storeCosines(target, a, b, c, d, scale);
}

/** Eight sums and their operands fit the registers, and each load serves several products. */
function fourByTwo(
  rows: usize,
  rowBytes: usize,
  first: usize,
  second: usize,
  scale: v128,
  firstTarget: usize,
  secondTarget: usize,
): void {
  let a1 = f32x4.splat(0);
  let b1 = a1;
  let c1 = a1;
  let d1 = a1;
  let a2 = a1;
  let b2 = a1;
  let c2 = a1;
  let d2 = a1;
  for (let at: usize = 0; at < rowBytes; at += VECTOR) {
    const one = v128.load(first + at);
    const two = v128.load(second + at);
    let row = v128.load(rows + at);
    a1 = addProduct(a1, one, row);
    a2 = addProduct(a2, two, row);
    row = v128.load(rows + rowBytes + at);
    b1 = addProduct(b1, one, row);
    b2 = addProduct(b2, two, row);
    row = v128.load(rows + 2 * rowBytes + at);
    c1 = addProduct(c1, one, row);
    c2 = addProduct(c2, two, row);
    row = v128.load(rows + 3 * rowBytes + at);
    d1 = addProduct(d1, one, row);
    d2 = addProduct(d2, two, row);
  }
  storeCosines(firstTarget, a1, b1, c1, d1, scale);
  storeCosines(secondTarget, a2, b2, c2, d2, scale);
}
