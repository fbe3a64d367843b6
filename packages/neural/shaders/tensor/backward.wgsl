// One step back in time: dh = du Wᵀ from the later step, then back through the cell. A group is four units.
// Steps hand on du, a part for each gate, and then the gradient that bypasses u: that of c, or of a GRU's h.

@group(0) @binding(5) var<storage, read> upstream: array<f32>;
@group(0) @binding(6) var<storage, read> tape: array<f32>;
@group(0) @binding(7) var<storage, read_write> dProjected: array<f32>;
// Only in a GRU does du differ from dx.
@group(0) @binding(8) var<storage, read_write> dProducts: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let cell = cellOf(numberOf(workgroup), lane);
  let isLast = args.time + 1u == args.steps;
  // These loads are on their way during the product.
  var reset = 0u;
  var dh = 0.0;
  var bypass = 0.0;
  var taped: array<f32, 5>;
  if (cell.exists) {
    reset = uploads[args.resets + cell.row + select(STREAMS, 0u, isLast)];
    dh = upstream[cell.row * UNITS + cell.unit];
    bypass = receivedAt(GATES, cell);
    for (var slot = 0u; slot < TAPE_SLOTS; slot++) { taped[slot] = tape[onTape(slot, cell)]; }
  }
  // The last step multiplies whatever the buffer holds, and drops the result. A test here would delay every step.
  multiply(numberOf(workgroup), lane);
  if (!cell.exists) { return; }

  let kept = reset == 0u && !isLast;
  dh += select(0.0, productAt(lane / (4u * MEMBERS), lane), kept);
  bypass = select(0.0, bypass, kept);
  var dx = vec4f();
  var du = vec4f();
  if (CELL == LSTM) {
    let i = taped[0];
    let f = taped[1];
    let g = taped[2];
    let o = taped[3];
    let c = taped[4];
    let squashed = squash(TANH, f * c + i * g);
    let dc = bypass + dh * o * slopeAt(TANH, squashed);
    dx = vec4f(dc * g * slopeAt(SIGMOID, i), dc * c * slopeAt(SIGMOID, f), dc * i * slopeAt(TANH, g), dh * squashed * slopeAt(SIGMOID, o));
    du = dx;
    passed[GATES * PART + cell.own] = dc * f;
  } else if (CELL == GRU) {
    let r = taped[0];
    let z = taped[1];
    let n = taped[2];
    let un = taped[3];
    let h = taped[4];
    let dNext = dh + bypass;
    let dn = dNext * (1.0 - z) * slopeAt(TANH, n);
    dx = vec4f(dn * un * slopeAt(SIGMOID, r), dNext * (h - n) * slopeAt(SIGMOID, z), dn, 0.0);
    du = vec4f(dx.xy, dn * r, 0.0);
    passed[GATES * PART + cell.own] = dNext * z;
  } else {
    dx[0] = dh * slopeAt(ACTIVATION, taped[0]);
    du = dx;
  }
  for (var gate = 0u; gate < GATES; gate++) {
    let at = (cell.row * GATES + gate) * UNITS + cell.unit;
    passed[gate * PART + cell.own] = du[gate];
    dProjected[at] = dx[gate];
    if (CELL == GRU) { dProducts[at] = du[gate]; }
  }
}
