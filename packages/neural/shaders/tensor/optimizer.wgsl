// `UpdateRule`, a lane for each weight. With PER_ROW, a dispatch with ROW_SQUARES comes first, a lane for each row.
// The host also supplies MEAN, SQUARE, L1, SOME_ROWS and SHARES.

struct Args {
  count: u32,
  columns: u32,
  tableRows: u32,
  shares: u32,
  rate: f32,
  meanDecay: f32,
  meanGain: f32,
  squareDecay: f32,
  squareGain: f32,
  epsilon: f32,
  l1: f32,
  l2: f32,
}

@group(0) @binding(2) var<storage, read> gradient: array<f32>;
@group(0) @binding(3) var<storage, read_write> weights: array<f32>;
@group(0) @binding(4) var<storage, read_write> means: array<f32>;
@group(0) @binding(5) var<storage, read_write> squares: array<f32>;
@group(0) @binding(6) var<storage, read_write> allowed: array<f32>;
@group(0) @binding(7) var<storage, read_write> applied: array<f32>;

fn blendSquare(at: u32, square: f32) -> f32 {
  let v = args.squareDecay * squares[at] + args.squareGain * square;
  squares[at] = v;
  return v;
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let item = numberOf(workgroup) * LANES + lane;
  if (item >= args.count) { return; }
  let row = select(item / args.columns, item, ROW_SQUARES);
  var tableRow = row;
  if (SOME_ROWS) { tableRow = uploads[args.tableRows + row]; }
  var share = 1.0;
  if (SHARES) { share = uploadedFloat(args.shares + row); }

  if (ROW_SQUARES) {
    var sum = 0.0;
    for (var column = 0u; column < args.columns; column++) {
      let g = gradient[row * args.columns + column] + args.l2 * share * weights[tableRow * args.columns + column];
      sum += g * g;
    }
    blendSquare(tableRow, sum);
    return;
  }

  let at = item + (tableRow - row) * args.columns;
  var w = weights[at];
  let g = gradient[item] + args.l2 * share * w;
  var m = g;
  if (MEAN) {
    m = args.meanDecay * means[at] + args.meanGain * g;
    means[at] = m;
  }
  var step = args.rate;
  if (PER_ROW) {
    step /= sqrt(squares[tableRow]) + args.epsilon;
  } else if (SQUARE) {
    step /= sqrt(blendSquare(at, g * g)) + args.epsilon;
  }
  w -= step * m;
  if (L1) {
    let u = allowed[at] + step * share * args.l1;
    let shrunk = sign(w) * max(0.0, abs(w) - (u + sign(w) * applied[at]));
    allowed[at] = u;
    applied[at] += shrunk - w;
    w = shrunk;
  }
  weights[at] = w;
}
