// Sums each column of a matrix: a bias's gradient, a batch's loss, or the partial results of a product.
// The host supplies SLICES, the lanes that share a column.

struct Args {
  rows: u32,
  columns: u32,
  resultStart: u32,
  // 0 without a bias, which otherwise repeats along the result.
  biasLength: u32,
  accumulates: u32,
}

@group(0) @binding(2) var<storage, read> matrix: array<f32>;
@group(0) @binding(3) var<storage, read> bias: array<f32>;
@group(0) @binding(4) var<storage, read_write> result: array<f32>;

const WIDTH = LANES / SLICES;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let column = numberOf(workgroup) * WIDTH + lane % WIDTH;
  var sum = 0.0;
  for (var row = lane / WIDTH; row < args.rows; row += 4u * SLICES) {
    let rows = row + SLICES * vec4u(0, 1, 2, 3);
    let values = gather(&matrix, min(rows, vec4u(args.rows - 1u)) * args.columns + min(column, args.columns - 1u));
    sum += sumOf(select(vec4f(), values, rows < vec4u(args.rows)));
  }
  if (SLICES > 1u) {
    laneValues[lane] = sum;
    workgroupBarrier();
  }
  if (lane >= WIDTH || column >= args.columns) { return; }
  for (var slice = 1u; slice < SLICES; slice++) { sum += laneValues[slice * WIDTH + lane]; }
  if (args.biasLength > 0u) { sum += bias[column % args.biasLength]; }
  if (args.accumulates == 1u) { sum += result[args.resultStart + column]; }
  result[args.resultStart + column] = sum;
}
