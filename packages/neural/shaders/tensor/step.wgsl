// Stands before forward.wgsl and backward.wgsl: the small product of one time step.
//
// A quad is four streams, held in a vec4; the last stream repeats to fill the last quad. A group is four columns of the
// product. A workgroup takes GROUPS groups and QUADS quads, so it reads each of its weights once. SLICES lanes share
// the DEPTH of each group and quad, in TURNS turns, which keeps the chain of dependent loads short.
// The host also supplies CELL, ACTIVATION, GATES, UNITS, STREAMS and TAPE_SLOTS.

const LSTM = 0u;
const GRU = 1u;
const ELMAN = 2u;

struct Args {
  time: u32,
  steps: u32,
  resets: u32,
}

@group(0) @binding(2) var<storage, read> weights: array<vec4f>;
// What one step hands to the next, by part, unit and quad. Two buffers take turns.
@group(0) @binding(3) var<storage, read> received: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> passed: array<vec4f>;

const ALL_QUADS = (STREAMS + 3u) / 4u;
const QUAD_BLOCKS = (ALL_QUADS + QUADS - 1u) / QUADS;
const MEMBERS = GROUPS * QUADS;
const THREADS = MEMBERS * SLICES;
// The quads in a part: one number for each unit and stream.
const PART = UNITS * ALL_QUADS;

var<workgroup> partials: array<vec4f, 4u * THREADS>;

struct Member {
  group: u32,
  quad: u32,
}

fn memberOf(workgroup: u32, lane: u32) -> Member {
  return Member(workgroup / QUAD_BLOCKS * GROUPS + lane % MEMBERS / QUADS, workgroup % QUAD_BLOCKS * QUADS + lane % QUADS);
}

fn multiply(workgroup: u32, lane: u32) {
  let quad = min(memberOf(workgroup, lane).quad, ALL_QUADS - 1u);
  let first = workgroup / QUAD_BLOCKS * TURNS * SLICES * GROUPS + lane / QUADS;
  var sums = mat4x4f();
  for (var turn = 0u; turn < TURNS; turn++) {
    let k = min(turn * SLICES + lane / MEMBERS, DEPTH - 1u);
    sums = plusOuter(sums, weights[first + turn * SLICES * GROUPS], received[k * ALL_QUADS + quad]);
  }
  for (var column = 0u; column < 4u; column++) { partials[column * THREADS + lane] = sums[column]; }
  workgroupBarrier();
}

// One column of the product, for the group and quad of `lane`.
fn productAt(column: u32, lane: u32) -> vec4f {
  var sum = vec4f();
  for (var slice = 0u; slice < SLICES; slice++) { sum += partials[column * THREADS + slice * MEMBERS + lane % MEMBERS]; }
  return sum;
}

fn rowsOf(time: u32, quad: u32) -> vec4u {
  return time * STREAMS + min(4u * quad + vec4u(0, 1, 2, 3), vec4u(STREAMS - 1u));
}

// Which of these rows go on from the step before.
fn goesOn(rows: vec4u) -> vec4<bool> {
  let at = args.resets + rows;
  return vec4u(uploads[at.x], uploads[at.y], uploads[at.z], uploads[at.w]) == vec4u();
}

fn gather(matrix: ptr<storage, array<f32>, read>, at: vec4u) -> vec4f {
  return vec4f((*matrix)[at.x], (*matrix)[at.y], (*matrix)[at.z], (*matrix)[at.w]);
}

fn scatter(matrix: ptr<storage, array<f32>, read_write>, at: vec4u, values: vec4f) {
  (*matrix)[at.w] = values.w;
  (*matrix)[at.z] = values.z;
  (*matrix)[at.y] = values.y;
  (*matrix)[at.x] = values.x;
}

// The tape keeps what the backward step needs of the forward one.
fn onTape(slot: u32, own: u32) -> u32 {
  return (args.time * TAPE_SLOTS + slot) * PART + own;
}
