// One time step: u = hW, then the cell, in the symbols of `cells`. A group is one unit's gates. Steps hand on h and c.

@group(0) @binding(5) var<storage, read> projected: array<f32>;
@group(0) @binding(6) var<storage, read_write> tape: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> outputs: array<f32>;
// h as each step saw it, for the gradient of W.
@group(0) @binding(8) var<storage, read_write> inputs: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  multiply(numberOf(workgroup), lane);
  let member = memberOf(numberOf(workgroup), lane);
  let unit = member.group;
  if (lane >= MEMBERS || unit >= UNITS || member.quad >= ALL_QUADS) { return; }
  let own = unit * ALL_QUADS + member.quad;
  let rows = rowsOf(args.time, member.quad);
  let kept = goesOn(rows);
  let h = select(vec4f(), received[own], kept);
  var x = mat4x4f();
  var u = mat4x4f();
  for (var gate = 0u; gate < GATES; gate++) {
    x[gate] = gather(&projected, (rows * GATES + gate) * UNITS + unit);
    u[gate] = select(vec4f(), productAt(gate, lane), kept);
  }

  var next: vec4f;
  if (CELL == LSTM) {
    let c = select(vec4f(), received[PART + own], kept);
    let i = activate(SIGMOID, x[0] + u[0]);
    let f = activate(SIGMOID, x[1] + u[1]);
    let g = activate(TANH, x[2] + u[2]);
    let o = activate(SIGMOID, x[3] + u[3]);
    next = o * activate(TANH, f * c + i * g);
    passed[PART + own] = f * c + i * g;
    tape[onTape(0u, own)] = i;
    tape[onTape(1u, own)] = f;
    tape[onTape(2u, own)] = g;
    tape[onTape(3u, own)] = o;
    tape[onTape(4u, own)] = c;
  } else if (CELL == GRU) {
    let r = activate(SIGMOID, x[0] + u[0]);
    let z = activate(SIGMOID, x[1] + u[1]);
    let n = activate(TANH, x[2] + r * u[2]);
    next = n + z * (h - n);
    tape[onTape(0u, own)] = r;
    tape[onTape(1u, own)] = z;
    tape[onTape(2u, own)] = n;
    tape[onTape(3u, own)] = u[2];
    tape[onTape(4u, own)] = h;
  } else {
    next = activate(ACTIVATION, x[0] + u[0]);
    tape[onTape(0u, own)] = next;
  }
  passed[own] = next;
  scatter(&outputs, rows * UNITS + unit, next);
  scatter(&inputs, rows * UNITS + unit, h);
}
