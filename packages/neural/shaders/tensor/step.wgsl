// Stands before forward.wgsl and backward.wgsl: the small product of one time step.
//
// A quad is four streams, held in a vec4; nothing uses the spare numbers of the last. A group is four columns of the
// product. A workgroup takes GROUPS groups and QUADS quads. SLICES lanes share the DEPTH of each group and quad, in
// TURNS turns, which keeps the chain of dependent loads short. The lanes before FIRST_MULTIPLIER each have a cell, which
// is one unit of one stream. They load its other inputs meanwhile, and finish it.
// The host also supplies CELL, ACTIVATION, GATES, UNITS, STREAMS, TAPE_SLOTS and UNITS_PER_GROUP.

const LSTM = 0u;
const GRU = 1u;
const ELMAN = 2u;

struct Args {
  time: u32,
  steps: u32,
  resets: u32,
}

@group(0) @binding(2) var<storage, read> weights: array<vec4f>;
// What one step hands to the next, by part, unit and stream. Two buffers take turns.
@group(0) @binding(3) var<storage, read> received: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> passed: array<f32>;

const ALL_QUADS = (STREAMS + 3u) / 4u;
const QUAD_BLOCKS = (ALL_QUADS + QUADS - 1u) / QUADS;
const MEMBERS = GROUPS * QUADS;
const MULTIPLIERS = MEMBERS * SLICES;
const CELLS = 4u * UNITS_PER_GROUP * MEMBERS;
const THREADS = FIRST_MULTIPLIER + MULTIPLIERS;
// The numbers in a part: one for each unit and stream.
const PART = 4u * UNITS * ALL_QUADS;

var<workgroup> partials: array<vec4f, 4u * MULTIPLIERS>;

fn multiply(workgroup: u32, thread: u32) {
  let lane = thread - FIRST_MULTIPLIER;
  if (lane < MULTIPLIERS) {
    let quad = min(workgroup % QUAD_BLOCKS * QUADS + lane % QUADS, ALL_QUADS - 1u);
    let first = workgroup / QUAD_BLOCKS * TURNS * SLICES * GROUPS + lane / QUADS;
    var sums = mat4x4f();
    for (var turn = 0u; turn < TURNS; turn++) {
      let k = min(turn * SLICES + lane / MEMBERS, DEPTH - 1u);
      sums = plusOuter(sums, weights[first + turn * SLICES * GROUPS], received[k * ALL_QUADS + quad]);
    }
    for (var column = 0u; column < 4u; column++) { partials[column * MULTIPLIERS + lane] = sums[column]; }
  }
  workgroupBarrier();
}

// One column of the product, for the group and stream of the cell at `lane`.
fn productAt(column: u32, lane: u32) -> f32 {
  let first = column * MULTIPLIERS + lane / 4u % MEMBERS;
  var sum = 0.0;
  for (var slice = 0u; slice < SLICES; slice++) { sum += partials[first + slice * MEMBERS][lane % 4u]; }
  return sum;
}

struct Cell {
  exists: bool,
  unit: u32,
  // Its row among the outputs, and its place in a part.
  row: u32,
  own: u32,
}

fn cellOf(workgroup: u32, lane: u32) -> Cell {
  let group = workgroup / QUAD_BLOCKS * GROUPS + lane / (4u * QUADS) % GROUPS;
  let unit = UNITS_PER_GROUP * group + lane / (4u * MEMBERS);
  let stream = 4u * QUADS * (workgroup % QUAD_BLOCKS) + lane % (4u * QUADS);
  let exists = lane < CELLS && unit < UNITS && stream < STREAMS;
  return Cell(exists, unit, args.time * STREAMS + stream, 4u * ALL_QUADS * unit + stream);
}

fn receivedAt(part: u32, cell: Cell) -> f32 {
  return received[(part * PART + cell.own) / 4u][cell.own % 4u];
}

// The tape keeps what the backward step needs of the forward one.
fn onTape(slot: u32, cell: Cell) -> u32 {
  return (args.time * TAPE_SLOTS + slot) * PART + cell.own;
}

fn squash(activation: u32, x: f32) -> f32 {
  return activate(activation, vec4f(x)).x;
}

fn slopeAt(activation: u32, y: f32) -> f32 {
  return slope(activation, vec4f(y)).x;
}
