// Clips by the global norm, six gradients a dispatch. Without SCALES, each workgroup notes its sum of squares.
// With it, each adds up all those sums, and scales its share of the gradients.

struct Args {
  count0: u32,
  count1: u32,
  count2: u32,
  count3: u32,
  count4: u32,
  count5: u32,
  firstSum: u32,
  sumCount: u32,
  maxNorm: f32,
}

@group(0) @binding(2) var<storage, read_write> sums: array<f32>;
@group(0) @binding(3) var<storage, read_write> gradient0: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> gradient1: array<vec4f>;
@group(0) @binding(5) var<storage, read_write> gradient2: array<vec4f>;
@group(0) @binding(6) var<storage, read_write> gradient3: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> gradient4: array<vec4f>;
@group(0) @binding(8) var<storage, read_write> gradient5: array<vec4f>;

var<private> squares: f32;

fn visit(gradient: ptr<storage, array<vec4f>, read_write>, count: u32, walk: vec2u, factor: f32) {
  for (var quad = walk.x; 4u * quad < count; quad += walk.y) {
    let values = select(vec4f(), (*gradient)[quad], 4u * quad + vec4u(0, 1, 2, 3) < vec4u(count));
    if (SCALES) { (*gradient)[quad] = factor * values; } else { squares += dot(values, values); }
  }
}

@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) workgroup: vec3u,
  @builtin(num_workgroups) grid: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  var factor = 1.0;
  if (SCALES) {
    for (var at = lane; at < args.sumCount; at += LANES) { squares += sums[at]; }
    let norm = sqrt(acrossLanes(lane, squares, false));
    if (norm <= args.maxNorm) { return; }
    factor = args.maxNorm / norm;
  }
  let walk = vec2u(workgroup.x * LANES + lane, grid.x * LANES);
  visit(&gradient0, args.count0, walk, factor);
  visit(&gradient1, args.count1, walk, factor);
  visit(&gradient2, args.count2, walk, factor);
  visit(&gradient3, args.count3, walk, factor);
  visit(&gradient4, args.count4, walk, factor);
  visit(&gradient5, args.count5, walk, factor);
  if (!SCALES) {
    let sum = acrossLanes(lane, squares, false);
    if (lane == 0u) { sums[args.firstSum + workgroup.x] = sum; }
  }
}
