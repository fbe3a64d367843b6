// Copies a recurrent state to the layout of step.wgsl, which is by part, unit and stream; or back, with SAVES.

struct Args {
  count: u32,
  units: u32,
  streams: u32,
  paddedStreams: u32,
}

@group(0) @binding(2) var<storage, read_write> carried: array<f32>;
@group(0) @binding(3) var<storage, read_write> h: array<f32>;
@group(0) @binding(4) var<storage, read_write> c: array<f32>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let item = numberOf(workgroup) * LANES + lane;
  if (item >= args.count) { return; }
  let stream = item % args.paddedStreams;
  let line = item / args.paddedStreams;
  let at = min(stream, args.streams - 1u) * args.units + line % args.units;
  if (!SAVES) {
    if (line < args.units) { carried[item] = h[at]; } else { carried[item] = c[at]; }
  } else if (stream < args.streams) {
    if (line < args.units) { h[at] = carried[item]; } else { c[at] = carried[item]; }
  }
}
