import { multiplyAdd, VECTOR } from "../../../../tools/assembly/simd";
import { activated, gate, gateSlope, tanh, tanhSlope, throughActivation } from "./activation";
import { flush, storeWithin } from "./lanes";

// One step of one stream, in the symbols of `cells` in src/ops/dense-ops.ts. Every argument is the address
// of a row, and `block` is the bytes of one gate. Going forwards, `gates` holds u and is left holding the
// gates' values. Going backwards it is left holding the gradient of u, and `dh` and `dc` hold what the
// later step passes back.

/** σ(x + u) for the vector at byte `at`, which replaces u. */
function open(gates: usize, x: usize, at: usize, room: usize): v128 {
  const value = inline.always(gate(f32x4.add(v128.load(x + at), v128.load(gates + at))));
  inline.always(storeWithin(gates + at, value, room));
  return value;
}

function storeGradient(address: usize, upstream: v128, slope: v128, room: usize): void {
  inline.always(storeWithin(address, flush(f32x4.mul(upstream, slope)), room));
}

export function elmanForward(gates: usize, x: usize, h: usize, block: usize, activation: u32): void {
  for (let at: usize = 0; at < block; at += VECTOR) {
    const value = inline.always(activated(f32x4.add(v128.load(x + at), v128.load(gates + at)), activation));
    inline.always(storeWithin(gates + at, value, block - at));
    inline.always(storeWithin(h + at, flush(value), block - at));
  }
}

export function elmanBackward(gates: usize, upstream: usize, dh: usize, block: usize, activation: u32): void {
  for (let at: usize = 0; at < block; at += VECTOR) {
    const total = f32x4.add(v128.load(upstream + at), v128.load(dh + at));
    const du = inline.always(throughActivation(v128.load(gates + at), total, activation));
    inline.always(storeWithin(gates + at, flush(du), block - at));
  }
}

/** Keeps un in `saved`. */
export function gruForward(gates: usize, x: usize, h: usize, saved: usize, block: usize): void {
  for (let at: usize = 0; at < block; at += VECTOR) {
    const room = block - at;
    const r = inline.always(open(gates, x, at, room));
    const z = inline.always(open(gates, x, at + block, room));
    const un = v128.load(gates + at + 2 * block);
    const n = inline.always(tanh(multiplyAdd(r, un, v128.load(x + at + 2 * block))));
    v128.store(saved + at, un);
    inline.always(storeWithin(gates + at + 2 * block, n, room));
    inline.always(storeWithin(h + at, flush(multiplyAdd(z, f32x4.sub(v128.load(h + at), n), n)), room));
  }
}

/** Writes the gradient of x, which differs from that of u, to `dx`. Leaves in `dh` the part that bypasses W. */
export function gruBackward(
  gates: usize,
  upstream: usize,
  dh: usize,
  dx: usize,
  h: usize,
  saved: usize,
  block: usize,
): void {
  for (let at: usize = 0; at < block; at += VECTOR) {
    const room = block - at;
    const r = v128.load(gates + at);
    const z = v128.load(gates + at + block);
    const n = v128.load(gates + at + 2 * block);
    const total = f32x4.add(v128.load(upstream + at), v128.load(dh + at));
    const dn = flush(f32x4.mul(f32x4.mul(total, f32x4.sub(f32x4.splat(1), z)), tanhSlope(n)));
    const dz = flush(f32x4.mul(f32x4.mul(total, f32x4.sub(v128.load(h + at), n)), gateSlope(z)));
    const dr = flush(f32x4.mul(f32x4.mul(dn, v128.load(saved + at)), gateSlope(r)));
    inline.always(storeWithin(dx + at, dr, room));
    inline.always(storeWithin(dx + at + block, dz, room));
    inline.always(storeWithin(dx + at + 2 * block, dn, room));
    inline.always(storeWithin(gates + at, dr, room));
    inline.always(storeWithin(gates + at + block, dz, room));
    inline.always(storeGradient(gates + at + 2 * block, dn, r, room));
    inline.always(storeGradient(dh + at, total, z, room));
  }
}

/** Keeps the old c in `saved`. Short loops let the processor overlap the long chains of several vectors. */
export function lstmForward(gates: usize, x: usize, h: usize, c: usize, saved: usize, block: usize): void {
  for (let at: usize = 0; at < 2 * block; at += VECTOR) inline.always(open(gates, x, at, 2 * block - at));
  for (let at: usize = 2 * block; at < 3 * block; at += VECTOR) {
    const g = inline.always(tanh(f32x4.add(v128.load(x + at), v128.load(gates + at))));
    inline.always(storeWithin(gates + at, g, 3 * block - at));
  }
  for (let at: usize = 3 * block; at < 4 * block; at += VECTOR)
    inline.always(open(gates, x, at, 4 * block - at));
  for (let at: usize = 0; at < block; at += VECTOR) {
    const old = v128.load(c + at);
    const next = flush(inline.always(nextCell(gates + at, old, block)));
    const output = f32x4.mul(v128.load(gates + at + 3 * block), inline.always(tanh(next)));
    v128.store(saved + at, old);
    inline.always(storeWithin(c + at, next, block - at));
    inline.always(storeWithin(h + at, flush(output), block - at));
  }
}

/** c′ = f c + i g */
function nextCell(gates: usize, c: v128, block: usize): v128 {
  return multiplyAdd(v128.load(gates + block), c, f32x4.mul(v128.load(gates), v128.load(gates + 2 * block)));
}

export function lstmBackward(
  gates: usize,
  upstream: usize,
  dh: usize,
  dc: usize,
  saved: usize,
  block: usize,
): void {
  for (let at: usize = 0; at < block; at += VECTOR) {
    const squashed = inline.always(tanh(inline.always(nextCell(gates + at, v128.load(saved + at), block))));
    const o = v128.load(gates + at + 3 * block);
    const total = f32x4.add(v128.load(upstream + at), v128.load(dh + at));
    const dNext = multiplyAdd(f32x4.mul(total, o), tanhSlope(squashed), v128.load(dc + at));
    inline.always(
      storeGradient(gates + at + 3 * block, f32x4.mul(total, squashed), gateSlope(o), block - at),
    );
    inline.always(storeWithin(dc + at, flush(dNext), block - at));
  }
  for (let at: usize = 0; at < block; at += VECTOR) {
    const room = block - at;
    const i = v128.load(gates + at);
    const f = v128.load(gates + at + block);
    const g = v128.load(gates + at + 2 * block);
    const dNext = v128.load(dc + at);
    inline.always(storeGradient(gates + at, f32x4.mul(dNext, g), gateSlope(i), room));
    inline.always(
      storeGradient(gates + at + block, f32x4.mul(dNext, v128.load(saved + at)), gateSlope(f), room),
    );
    inline.always(storeGradient(gates + at + 2 * block, f32x4.mul(dNext, i), tanhSlope(g), room));
    inline.always(storeGradient(dc + at, dNext, f, room));
  }
}
