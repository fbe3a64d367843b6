// Four numbers a lane. Buffers are whole quads long, and nothing reads what follows a matrix's last number.
// The host supplies OPERATION and ACTIVATION.

const ADD = 0u;
const ACTIVATE = 1u;
const ACTIVATE_GRADIENT = 2u;

struct Args {
  count: u32,
}

@group(0) @binding(2) var<storage, read> a: array<vec4f>;
@group(0) @binding(3) var<storage, read> b: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> result: array<vec4f>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let at = numberOf(workgroup) * LANES + lane;
  if (at >= args.count) { return; }
  switch OPERATION {
    case ADD: { result[at] = a[at] + b[at]; }
    case ACTIVATE: { result[at] = activate(ACTIVATION, a[at]); }
    default: { result[at] = slope(ACTIVATION, a[at]) * b[at]; }
  }
}
