// Is part of every tensor shader. Each declares its own `Args`, and its buffers from binding 2 on.

@group(0) @binding(0) var<uniform> args: Args;
// The step's ids, targets and other small arrays, end to end. `args` says where each starts.
@group(0) @binding(1) var<storage, read> uploads: array<u32>;

// The host supplies LANES, the usual size of a workgroup, and GRID_WIDTH, at which a long grid is folded.
fn numberOf(workgroup: vec3u) -> u32 {
  return workgroup.y * GRID_WIDTH + workgroup.x;
}

fn uploadedFloat(at: u32) -> f32 {
  return bitcast<f32>(uploads[at]);
}

var<workgroup> laneValues: array<f32, LANES>;

// The sum or the largest of a number from each lane. It needs no subgroups, and its order is fixed.
fn acrossLanes(lane: u32, value: f32, largest: bool) -> f32 {
  laneValues[lane] = value;
  for (var half = LANES / 2u; half > 0u; half /= 2u) {
    workgroupBarrier();
    if (lane < half) {
      let own = laneValues[lane];
      let other = laneValues[lane + half];
      laneValues[lane] = select(own + other, max(own, other), largest);
    }
  }
  return workgroupUniformLoad(&laneValues[0]);
}

// A block of sums, plus the outer product of `a` and `b`. Column i of the result gains a[i] × b.
fn plusOuter(sums: mat4x4f, a: vec4f, b: vec4f) -> mat4x4f {
  return mat4x4f(fma(a.xxxx, b, sums[0]), fma(a.yyyy, b, sums[1]), fma(a.zzzz, b, sums[2]), fma(a.wwww, b, sums[3]));
}

const TANH = 0u;
const SIGMOID = 1u;
const HARDTANH = 2u;
const RELU = 3u;

// The bounds keep exp finite: some drivers give NaN for the tanh of a large number.
fn activate(activation: u32, x: vec4f) -> vec4f {
  switch activation {
    case TANH: { return tanh(clamp(x, vec4f(-15.0), vec4f(15.0))); }
    case SIGMOID: { return 1.0 / (1.0 + exp(min(-x, vec4f(80.0)))); }
    case HARDTANH: { return clamp(x, vec4f(-1.0), vec4f(1.0)); }
    default: { return max(x, vec4f()); }
  }
}

// An activation's slope, from its result.
fn slope(activation: u32, y: vec4f) -> vec4f {
  switch activation {
    case TANH: { return 1.0 - y * y; }
    case SIGMOID: { return y * (1.0 - y); }
    case HARDTANH: { return sign(1.0 - abs(y)); }
    default: { return sign(y); }
  }
}

// A loop that waits for one load in each turn is slow, so the long ones take four numbers a turn.
fn gather(numbers: ptr<storage, array<f32>, read>, at: vec4u) -> vec4f {
  return vec4f((*numbers)[at.x], (*numbers)[at.y], (*numbers)[at.z], (*numbers)[at.w]);
}

fn uploadedAt(at: vec4u) -> vec4u {
  return vec4u(uploads[at.x], uploads[at.y], uploads[at.z], uploads[at.w]);
}

fn sumOf(values: vec4f) -> f32 {
  return (values.x + values.y) + (values.z + values.w);
}
