// One step back in time: dh = du Wᵀ from the later step, then back through the cell. A group is four units.
// Steps hand on du, a part for each gate, and then the gradient that bypasses u: that of c, or of a GRU's h.

@group(0) @binding(5) var<storage, read> upstream: array<f32>;
@group(0) @binding(6) var<storage, read> tape: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> dProjected: array<f32>;
// Only in a GRU does du differ from dx.
@group(0) @binding(8) var<storage, read_write> dProducts: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let isLast = args.time + 1u == args.steps;
  if (!isLast) { multiply(numberOf(workgroup), lane); }
  let member = memberOf(numberOf(workgroup), lane);
  let column = lane / MEMBERS;
  let unit = 4u * member.group + column;
  if (column >= 4u || unit >= UNITS || member.quad >= ALL_QUADS) { return; }
  let own = unit * ALL_QUADS + member.quad;
  let rows = rowsOf(args.time, member.quad);
  let kept = goesOn(rows + select(STREAMS, 0u, isLast)) & vec4(!isLast);
  let bypass = select(vec4f(), received[GATES * PART + own], kept);
  let dh = gather(&upstream, rows * UNITS + unit) + select(vec4f(), productAt(column, lane), kept);

  var dx = mat4x4f();
  var du = mat4x4f();
  if (CELL == LSTM) {
    let i = tape[onTape(0u, own)];
    let f = tape[onTape(1u, own)];
    let g = tape[onTape(2u, own)];
    let o = tape[onTape(3u, own)];
    let c = tape[onTape(4u, own)];
    let squashed = activate(TANH, f * c + i * g);
    let dc = bypass + dh * o * slope(TANH, squashed);
    dx = mat4x4f(dc * g * slope(SIGMOID, i), dc * c * slope(SIGMOID, f), dc * i * slope(TANH, g), dh * squashed * slope(SIGMOID, o));
    du = dx;
    passed[GATES * PART + own] = dc * f;
  } else if (CELL == GRU) {
    let r = tape[onTape(0u, own)];
    let z = tape[onTape(1u, own)];
    let n = tape[onTape(2u, own)];
    let un = tape[onTape(3u, own)];
    let h = tape[onTape(4u, own)];
    let dNext = dh + bypass;
    let dn = dNext * (1.0 - z) * slope(TANH, n);
    dx = mat4x4f(dn * un * slope(SIGMOID, r), dNext * (h - n) * slope(SIGMOID, z), dn, vec4f());
    du = mat4x4f(dx[0], dx[1], dn * r, vec4f());
    passed[GATES * PART + own] = dNext * z;
  } else {
    dx[0] = dh * slope(ACTIVATION, tape[onTape(0u, own)]);
    du = dx;
  }
  for (var gate = 0u; gate < GATES; gate++) {
    let at = (rows * GATES + gate) * UNITS + unit;
    passed[gate * PART + own] = du[gate];
    scatter(&dProjected, at, dx[gate]);
    if (CELL == GRU) { scatter(&dProducts, at, du[gate]); }
  }
}
