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

const SPREAD = LANES * vec4u(0, 1, 2, 3);

// Past the row's end it gives the last logit again.
fn logitsAt(row: u32, wanted: vec4u, gold: u32) -> vec4f {
  let columns = min(wanted, vec4u(args.columns - 1u));
  let values = gather(&logits, row * args.columns + columns);
  if (!OFFSETS) { return values; }
  return values + select(bitcast<vec4f>(uploadedAt(args.offsets + columns)), vec4f(), columns == vec4u(gold));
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
  let goldLogit = logits[row * args.columns + gold];
  var ownLargest = goldLogit;
  var ownSum = 0.0;
  for (var column = lane; column < args.columns; column += 4u * LANES) {
    let values = logitsAt(row, column + SPREAD, gold);
    let larger = max(ownLargest, max(max(values.x, values.y), max(values.z, values.w)));
    let powers = select(vec4f(), exp(values - larger), column + SPREAD < vec4u(args.columns));
    ownSum = ownSum * exp(ownLargest - larger) + sumOf(powers);
    ownLargest = larger;
  }
  let largest = acrossLanes(lane, ownLargest, true);
  let sum = acrossLanes(lane, ownSum * exp(ownLargest - largest), false);
  if (lane == 0u) { scores[args.firstRow + row] = args.sign * weight * (goldLogit - largest - log(sum)); }
  if (!GRADIENT) { return; }

  for (var column = lane; column < args.columns; column += 4u * LANES) {
    let columns = column + SPREAD;
    let probabilities = exp(logitsAt(row, columns, gold) - largest) / sum;
    let slopes = args.scale * weight * (probabilities - vec4f(columns == vec4u(gold)));
    for (var index = 0u; index < 4u; index++) {
      if (columns[index] < args.columns) { gradient[row * args.columns + columns[index]] = slopes[index]; }
    }
  }
}
