// result = a × b over a stretch of the depth. A workgroup makes a TILE × TILE square, and each lane 8 × 8 of it in
// registers. With a split depth, layer z of the grid writes partial result z.
// The host supplies TILE, SLAB (the depth that is staged in workgroup memory at once), IS_SOFTWARE, and
// A_ALONG_DEPTH and B_ALONG_DEPTH: whether neighbours in memory differ in depth.

struct Args {
  rows: u32,
  columns: u32,
  aStart: u32,
  aPitch: u32,
  bStart: u32,
  bPitch: u32,
  resultStart: u32,
  depthStart: u32,
  depthEnd: u32,
  depthPerSplit: u32,
  slab: u32,
  hasBias: u32,
  accumulates: u32,
}

@group(0) @binding(2) var<storage, read> a: array<f32>;
@group(0) @binding(3) var<storage, read> b: array<f32>;
@group(0) @binding(4) var<storage, read> bias: array<f32>;
@group(0) @binding(5) var<storage, read_write> result: array<f32>;

// A quad is four rows of a, or columns of b, that lie QUADS apart. So neighbouring lanes read and write
// neighbouring numbers, whatever the rows' alignment.
const QUADS = TILE / 4u;
const SIDE = TILE / 8u;
const THREADS = SIDE * SIDE;
const LOADS = SLAB * QUADS / THREADS;
// The extra quad spreads a column over the memory banks.
const PITCH = QUADS + 1u;

var<workgroup> aSlab: array<vec4f, SLAB * PITCH>;
var<workgroup> bSlab: array<vec4f, SLAB * PITCH>;

// The depth and the quad that a lane stages.
fn placeOf(item: u32, alongDepth: bool) -> vec2u {
  return select(vec2u(item / QUADS, item % QUADS), vec2u(item % SLAB, item / SLAB), alongDepth);
}

// Past an edge it reads the edge again, as a load under a condition halves the speed.
fn addresses(place: vec2u, corner: vec2u, last: vec2u, pitch: u32, alongDepth: bool) -> vec4u {
  let depth = min(corner.x + place.x, last.x);
  let lines = min(corner.y + place.y + QUADS * vec4u(0, 1, 2, 3), vec4u(last.y));
  return select(depth * pitch + lines, lines * pitch + depth, alongDepth);
}

var<private> aNext: array<vec4f, LOADS>;
var<private> bNext: array<vec4f, LOADS>;

fn fetch(lane: u32, depth: u32, corner: vec2u) {
  for (var load = 0u; load < LOADS; load++) {
    let item = load * THREADS + lane;
    let last = vec3u(args.depthEnd, args.rows, args.columns) - 1u;
    let i = args.aStart + addresses(placeOf(item, A_ALONG_DEPTH), vec2u(depth, corner.x), last.xy, args.aPitch, A_ALONG_DEPTH);
    let j = args.bStart + addresses(placeOf(item, B_ALONG_DEPTH), vec2u(depth, corner.y), last.xz, args.bPitch, B_ALONG_DEPTH);
    aNext[load] = vec4f(a[i.x], a[i.y], a[i.z], a[i.w]);
    bNext[load] = vec4f(b[j.x], b[j.y], b[j.z], b[j.w]);
  }
}

fn stage(lane: u32, depthLeft: u32) {
  for (var load = 0u; load < LOADS; load++) {
    let i = placeOf(load * THREADS + lane, A_ALONG_DEPTH);
    let j = placeOf(load * THREADS + lane, B_ALONG_DEPTH);
    aSlab[i.x * PITCH + i.y] = select(vec4f(), aNext[load], i.x < depthLeft);
    bSlab[j.x * PITCH + j.y] = bNext[load];
  }
}

var<private> topLeft: mat4x4f;
var<private> topRight: mat4x4f;
var<private> bottomLeft: mat4x4f;
var<private> bottomRight: mat4x4f;

fn multiplySlab(own: vec2u) {
  // A software adapter takes seconds to compile this loop unrolled, so its bound is hidden there.
  for (var k = 0u; k < select(SLAB, args.slab, IS_SOFTWARE); k++) {
    let top = aSlab[k * PITCH + own.x];
    let bottom = aSlab[k * PITCH + own.x + SIDE];
    let left = bSlab[k * PITCH + own.y];
    let right = bSlab[k * PITCH + own.y + SIDE];
    topLeft = plusOuter(topLeft, top, left);
    topRight = plusOuter(topRight, top, right);
    bottomLeft = plusOuter(bottomLeft, bottom, left);
    bottomRight = plusOuter(bottomRight, bottom, right);
  }
}

// Each turn writes the first number and shifts the rest. That keeps the code short, and the sums in registers.
fn store(block: mat4x4f, first: vec2u, start: u32) {
  var sums = block;
  for (var row = first.x; row < min(args.rows, first.x + TILE); row += QUADS) {
    var line = sums[0];
    for (var column = first.y; column < min(args.columns, first.y + TILE); column += QUADS) {
      let at = start + row * args.columns + column;
      var value = line.x;
      if (args.hasBias == 1u) { value += bias[column]; }
      if (args.accumulates == 1u) { value += result[at]; }
      result[at] = value;
      line = line.yzwx;
    }
    sums = mat4x4f(sums[1], sums[2], sums[3], sums[0]);
  }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let tilesDown = (args.rows + TILE - 1u) / TILE;
  let corner = TILE * vec2u(numberOf(workgroup) % tilesDown, numberOf(workgroup) / tilesDown);
  let own = vec2u(lane / SIDE, lane % SIDE);
  let start = args.depthStart + workgroup.z * args.depthPerSplit;
  let end = min(start + args.depthPerSplit, args.depthEnd);

  for (var depth = start; ; depth += SLAB) {
    // The next slab is on its way while the staged one is multiplied.
    fetch(lane, depth, corner);
    if (depth > start) { multiplySlab(own); }
    if (depth >= end) { break; }
    workgroupBarrier();
    stage(lane, end - depth);
    workgroupBarrier();
  }

  let resultStart = args.resultStart + workgroup.z * args.rows * args.columns;
  store(topLeft, corner + own, resultStart);
  store(topRight, corner + own + vec2u(0, SIDE), resultStart);
  store(bottomLeft, corner + own + vec2u(SIDE, 0), resultStart);
  store(bottomRight, corner + own + SIDE, resultStart);
}
