// A workgroup for each row of logits. It notes ln softmax at the row's target, times `sign` and the class's weight.
// The host supplies OFFSETS, WEIGHTED, and GRADIENT: whether to write that of `scale` × the loss.

struct Args {
  rows: u32,
  columns: u32,
  // The batch's row that these logits start at.
  firstRow: u32,
  targets: u32,
  offsets: u32,
  scale: f32,
  sign: f32,
}

@group(0) @binding(2) var<storage, read> logits: array<f32>;
@group(0) @binding(3) var<storage, read> classWeights: array<f32>;
@group(0) @binding(4) var<storage, read_write> scores: array<f32>;
@group(0) @binding(5) var<storage, read_write> gradient: array<f32>;

const NO_TARGET = 0xffffffffu;

fn logit(row: u32, column: u32, gold: u32) -> f32 {
  let value = logits[row * args.columns + column];
  if (!OFFSETS) { return value; }
  return value + select(uploadedFloat(args.offsets + column), 0.0, column == gold);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let row = numberOf(workgroup);
  if (row >= args.rows) { return; }
  let wanted = uploads[args.targets + args.firstRow + row];
  let gold = min(wanted, args.columns - 1u);
  var weight = f32(wanted != NO_TARGET);
  if (WEIGHTED) { weight *= classWeights[gold]; }

  // One pass finds both the largest logit and the sum of powers, by rescaling the sum as the largest grows.
  var ownLargest = logit(row, gold, gold);
  var ownSum = 0.0;
  for (var column = lane; column < args.columns; column += LANES) {
    let value = logit(row, column, gold);
    let larger = max(ownLargest, value);
    ownSum = ownSum * exp(ownLargest - larger) + exp(value - larger);
    ownLargest = larger;
  }
  let largest = acrossLanes(lane, ownLargest, true);
  let sum = acrossLanes(lane, ownSum * exp(ownLargest - largest), false);
  if (lane == 0u) { scores[args.firstRow + row] = args.sign * weight * (logit(row, gold, gold) - largest - log(sum)); }
  if (!GRADIENT) { return; }

  for (var column = lane; column < args.columns; column += LANES) {
    let probability = exp(logit(row, column, gold) - largest) / sum;
    gradient[row * args.columns + column] = args.scale * weight * (probability - f32(column == gold));
  }
}
