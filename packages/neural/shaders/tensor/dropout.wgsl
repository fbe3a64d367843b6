struct Args {
  count: u32,
  maskLength: u32,
  seed: u32,
  bound: u32,
  scale: f32,
}

@group(0) @binding(2) var<storage, read> matrix: array<f32>;
@group(0) @binding(3) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let at = numberOf(workgroup) * LANES + lane;
  if (at >= args.count) { return; }
  result[at] = matrix[at] * select(0.0, args.scale, randomAt(args.seed, at % args.maskLength) >= args.bound);
}
