// Lays a recurrent layer's weights out as step.wgsl reads them: by workgroup, then depth, then group.
// A group is four numbers, `numberStride` apart in the weights. The depth is padded with zeros.

struct Args {
  count: u32,
  groups: u32,
  depth: u32,
  paddedDepth: u32,
  depthStride: u32,
  groupStride: u32,
  numberStride: u32,
  last: u32,
}

@group(0) @binding(2) var<storage, read> weights: array<f32>;
@group(0) @binding(3) var<storage, read_write> packed: array<vec4f>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let item = numberOf(workgroup) * LANES + lane;
  if (item >= args.count) { return; }
  let k = item / args.groups % args.paddedDepth;
  let group = item / args.groups / args.paddedDepth * args.groups + item % args.groups;
  let at = min(k * args.depthStride + group * args.groupStride + args.numberStride * vec4u(0, 1, 2, 3), vec4u(args.last));
  packed[item] = select(vec4f(), gather(&weights, at), k < args.depth);
}
