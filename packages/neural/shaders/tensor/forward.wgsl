// One time step: u = hW, then the cell, in the symbols of `cells`. A group is one unit's gates. Steps hand on h and c.

@group(0) @binding(5) var<storage, read> projected: array<f32>;
@group(0) @binding(6) var<storage, read_write> tape: array<f32>;
@group(0) @binding(7) var<storage, read_write> outputs: array<f32>;
// h as each step saw it, for the gradient of W.
@group(0) @binding(8) var<storage, read_write> inputs: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let cell = cellOf(numberOf(workgroup), lane);
  // These loads are on their way during the product.
  var reset = 0u;
  var before = vec2f();
  var x = vec4f();
  if (cell.exists) {
    reset = uploads[args.resets + cell.row];
    before = vec2f(receivedAt(0u, cell), receivedAt(u32(CELL == LSTM), cell));
    for (var gate = 0u; gate < GATES; gate++) { x[gate] = projected[(cell.row * GATES + gate) * UNITS + cell.unit]; }
  }
  multiply(numberOf(workgroup), lane);
  if (!cell.exists) { return; }

  var u = vec4f();
  for (var gate = 0u; gate < GATES; gate++) { u[gate] = select(0.0, productAt(gate, lane), reset == 0u); }
  let h = select(0.0, before.x, reset == 0u);
  var next: f32;
  if (CELL == LSTM) {
    let c = select(0.0, before.y, reset == 0u);
    let i = squash(SIGMOID, x[0] + u[0]);
    let f = squash(SIGMOID, x[1] + u[1]);
    let g = squash(TANH, x[2] + u[2]);
    let o = squash(SIGMOID, x[3] + u[3]);
    next = o * squash(TANH, f * c + i * g);
    passed[PART + cell.own] = f * c + i * g;
    tape[onTape(0u, cell)] = i;
    tape[onTape(1u, cell)] = f;
    tape[onTape(2u, cell)] = g;
    tape[onTape(3u, cell)] = o;
    tape[onTape(4u, cell)] = c;
  } else if (CELL == GRU) {
    let r = squash(SIGMOID, x[0] + u[0]);
    let z = squash(SIGMOID, x[1] + u[1]);
    let n = squash(TANH, x[2] + r * u[2]);
    next = n + z * (h - n);
    tape[onTape(0u, cell)] = r;
    tape[onTape(1u, cell)] = z;
    tape[onTape(2u, cell)] = n;
    tape[onTape(3u, cell)] = u[2];
    tape[onTape(4u, cell)] = h;
  } else {
    next = squash(ACTIVATION, x[0] + u[0]);
    tape[onTape(0u, cell)] = next;
  }
  passed[cell.own] = next;
  outputs[cell.row * UNITS + cell.unit] = next;
  inputs[cell.row * UNITS + cell.unit] = h;
}
