// The two steps of an online linear learner, on a table with a row per feature and a column per label.
// An example is `count` feature ids and as many values. Addresses are in bytes.

const VECTOR: usize = 16;

function addScaled(sum: v128, scale: v128, address: usize): v128 {
  return f32x4.add(sum, f32x4.mul(scale, v128.load(address)));
}

/** scores = Σ value × table[feature] */
export function score(
  table: usize,
  rowBytes: usize,
  features: usize,
  values: usize,
  count: usize,
  scores: usize,
): void {
  // In so tight a loop many more cache misses overlap than amid the arithmetic. Storing keeps the reads alive.
  let touched: u32 = 0;
  for (let entry: usize = 0; entry < 4 * count; entry += 4) {
    const row = table + load<usize>(features + entry) * rowBytes;
    for (let line: usize = 0; line < rowBytes; line += 4 * VECTOR) touched ^= load<u32>(row + line);
  }
  store<u32>(scores, touched);

  let at: usize = 0;
  // A cache line of labels at a time, summed in registers.
  for (; at + 4 * VECTOR <= rowBytes; at += 4 * VECTOR) {
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let entry: usize = 0; entry < 4 * count; entry += 4) {
      const row = table + at + load<usize>(features + entry) * rowBytes;
      const value = v128.load32_splat(values + entry);
      a = addScaled(a, value, row);
      b = addScaled(b, value, row + VECTOR);
      c = addScaled(c, value, row + 2 * VECTOR);
      d = addScaled(d, value, row + 3 * VECTOR);
    }
    v128.store(scores + at, a);
    v128.store(scores + at, b, 16);
    v128.store(scores + at, c, 32);
    v128.store(scores + at, d, 48);
  }
  for (; at < rowBytes; at += VECTOR) {
    let sum = f32x4.splat(0);
    for (let entry: usize = 0; entry < 4 * count; entry += 4) {
      const row = table + at + load<usize>(features + entry) * rowBytes;
      sum = addScaled(sum, v128.load32_splat(values + entry), row);
    }
    v128.store(scores + at, sum);
  }
}

/** table[feature] += scale × value × steps. Most steps are zero, and cost nothing. */
export function update(
  table: usize,
  rowBytes: usize,
  features: usize,
  values: usize,
  count: usize,
  steps: usize,
  scale: f32,
): void {
  for (let at: usize = 0; at < rowBytes; at += VECTOR) {
    if (!v128.any_true(v128.load(steps + at))) continue;
    const step = f32x4.mul(v128.load(steps + at), f32x4.splat(scale));
    for (let entry: usize = 0; entry < 4 * count; entry += 4) {
      const row = table + at + load<usize>(features + entry) * rowBytes;
      v128.store(row, f32x4.add(v128.load(row), f32x4.mul(step, v128.load32_splat(values + entry))));
    }
  }
}
