// The cross-entropy of a sigmoid on each logit, and the gradient of its mean.
// The host supplies BINARY: one column, a class and a lane for each row, and a weight for each class.
// Otherwise each row has a set of labels and a workgroup.

struct Args {
  rows: u32,
  columns: u32,
  starts: u32,
  labels: u32,
}

@group(0) @binding(2) var<storage, read> logits: array<f32>;
@group(0) @binding(3) var<storage, read> weights: array<f32>;
@group(0) @binding(4) var<storage, read_write> losses: array<f32>;
@group(0) @binding(5) var<storage, read_write> gradient: array<f32>;

// Writes a logit's gradient, and gives its loss: ln(1 + e^z) − yz, in a form that cannot overflow.
fn lossAt(at: u32, truth: f32, weight: f32) -> f32 {
  let z = logits[at];
  gradient[at] = weight * (activate(SIGMOID, vec4f(z)).x - truth) / f32(args.rows);
  return weight * (max(z, 0.0) - truth * z + log(1.0 + exp(-abs(z))));
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (BINARY) {
    let row = numberOf(workgroup) * LANES + lane;
    let truth = uploads[args.labels + min(row, args.rows - 1u)];
    if (row < args.rows) { losses[row] = lossAt(row, f32(truth), weights[truth]); }
    return;
  }
  let row = numberOf(workgroup);
  if (row >= args.rows) { return; }
  var loss = 0.0;
  for (var column = lane; column < args.columns; column += LANES) {
    var present = false;
    for (var entry = uploads[args.starts + row]; entry < uploads[args.starts + row + 1u]; entry++) {
      present |= uploads[args.labels + entry] == column;
    }
    loss += lossAt(row * args.columns + column, f32(present), select(1.0, weights[column], present));
  }
  let sum = acrossLanes(lane, loss, false);
  if (lane == 0u) { losses[row] = sum; }
}
