// The product on any GPU. Each lane holds 4 × 4 sums in registers. The host supplies IS_SOFTWARE.

// A quad is four rows of a, or columns of b, that lie a quarter of the tile apart. So neighbouring lanes read and write
// neighbouring numbers, whatever the rows' alignment.
const A_QUADS = ROWS / 4u;
const B_QUADS = COLUMNS / 4u;
const THREADS = A_QUADS * B_QUADS;
const A_LOADS = SLAB * A_QUADS / THREADS;
const B_LOADS = SLAB * B_QUADS / THREADS;
// The extra quad spreads a column over the memory banks.
const A_PITCH = A_QUADS + 1u;
const B_PITCH = B_QUADS + 1u;

var<workgroup> aSlab: array<vec4f, SLAB * A_PITCH>;
var<workgroup> bSlab: array<vec4f, SLAB * B_PITCH>;
var<private> aNext: array<vec4f, A_LOADS>;
var<private> bNext: array<vec4f, B_LOADS>;
var<private> sums: mat4x4f;

// The depth and the quad that a lane stages.
fn placeOf(item: u32, quads: u32, alongDepth: bool) -> vec2u {
  return select(vec2u(item / quads, item % quads), vec2u(item % SLAB, item / SLAB), alongDepth);
}

// Past an edge it reads the edge again, as a load under a condition halves the speed.
fn addresses(item: u32, quads: u32, corner: vec2u, last: vec2u, pitch: u32, alongDepth: bool) -> vec4u {
  let place = corner + placeOf(item, quads, alongDepth);
  let depth = min(place.x, last.x);
  let lines = min(place.y + quads * vec4u(0, 1, 2, 3), vec4u(last.y));
  return select(depth * pitch + lines, lines * pitch + depth, alongDepth);
}

fn fetch(lane: u32, depth: u32, corner: vec2u) {
  let last = vec3u(args.depthEnd, args.rows, args.columns) - 1u;
  for (var load = 0u; load < A_LOADS; load++) {
    let at = addresses(load * THREADS + lane, A_QUADS, vec2u(depth, corner.x), last.xy, args.aPitch, A_ALONG_DEPTH);
    aNext[load] = gather(&a, args.aStart + at);
  }
  for (var load = 0u; load < B_LOADS; load++) {
    let at = addresses(load * THREADS + lane, B_QUADS, vec2u(depth, corner.y), last.xz, args.bPitch, B_ALONG_DEPTH);
    bNext[load] = gather(&b, args.bStart + at);
  }
}

fn stage(lane: u32, depthLeft: u32) {
  for (var load = 0u; load < A_LOADS; load++) {
    let place = placeOf(load * THREADS + lane, A_QUADS, A_ALONG_DEPTH);
    aSlab[place.x * A_PITCH + place.y] = select(vec4f(), aNext[load], place.x < depthLeft);
  }
  for (var load = 0u; load < B_LOADS; load++) {
    let place = placeOf(load * THREADS + lane, B_QUADS, B_ALONG_DEPTH);
    bSlab[place.x * B_PITCH + place.y] = bNext[load];
  }
}

fn multiplySlab(own: vec2u) {
  // A software adapter takes seconds to compile this loop unrolled, so its bound is hidden there.
  for (var k = 0u; k < select(SLAB, args.slab, IS_SOFTWARE); k++) {
    let at = k * vec2u(A_PITCH, B_PITCH) + own;
    sums = plusOuter(sums, aSlab[at.x], bSlab[at.y]);
  }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let share = shareOf(workgroup);
  // Four neighbours take two rows and two columns, which lets NVIDIA's GPUs serve their reads in half the time.
  let own = vec2u(lane / (2u * B_QUADS) * 2u + lane % 2u, lane / 2u % B_QUADS);
  fetch(lane, share.start, share.corner);
  for (var depth = share.start; depth < share.end; depth += SLAB) {
    workgroupBarrier();
    stage(lane, share.end - depth);
    workgroupBarrier();
    // The next slab is on its way while this one is multiplied.
    fetch(lane, depth + SLAB, share.corner);
    multiplySlab(own);
  }

  let corner = share.corner + own;
  let columns = corner.y + B_QUADS * vec4u(0, 1, 2, 3);
  let biases = biasAt(columns);
  var lines = sums;
  // Shifting the lines, not indexing them, keeps the sums in registers if the loop stays rolled.
  for (var line = 0u; line < select(4u, args.slab / SLAB * 4u, IS_SOFTWARE); line++) {
    store(share, vec4u(corner.x + line * A_QUADS), columns, lines[0] + biases);
    lines = mat4x4f(lines[1], lines[2], lines[3], lines[0]);
  }
}
