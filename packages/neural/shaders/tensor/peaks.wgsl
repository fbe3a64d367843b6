// For halves.wgsl: each workgroup notes the largest exponent in its share of each of two matrices.

struct Args {
  aStart: u32,
  aLast: u32,
  bStart: u32,
  bLast: u32,
}

@group(0) @binding(2) var<storage, read> a: array<vec4u>;
@group(0) @binding(3) var<storage, read> b: array<vec4u>;
@group(0) @binding(4) var<storage, read_write> peaks: array<vec2u>;

var<workgroup> lanePeaks: array<vec2u, LANES>;

fn peakOf(matrix: ptr<storage, array<vec4u>, read>, start: u32, last: u32, walk: vec2u) -> u32 {
  var peak = vec4u();
  for (var first = start / 4u + walk.x; first <= last / 4u; first += 4u * walk.y) {
    for (var turn = 0u; turn < 4u; turn++) {
      let quad = min(first + turn * walk.y, last / 4u);
      let inside = 4u * quad + vec4u(0, 1, 2, 3) - start <= vec4u(last - start);
      peak = max(peak, (*matrix)[quad] & select(vec4u(), vec4u(0x7f800000u), inside));
    }
  }
  return max(max(peak.x, peak.y), max(peak.z, peak.w)) >> 23u;
}

@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) workgroup: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let walk = vec2u(workgroup.x * LANES + lane, grid.x * LANES);
  lanePeaks[lane] = vec2u(peakOf(&a, args.aStart, args.aLast, walk), peakOf(&b, args.bStart, args.bLast, walk));
  workgroupBarrier();
  var peak = vec2u();
  for (var at = lane % SUBGROUP; at < LANES; at += SUBGROUP) { peak = max(peak, lanePeaks[at]); }
  peak = subgroupMax(peak);
  if (lane == 0u) { peaks[workgroup.x] = peak; }
}
