// Stands before product.wgsl and halves.wgsl: result = a × b over a stretch of the depth. A workgroup makes a tile of
// ROWS × COLUMNS. With a split depth, layer z of the grid writes partial result z.
// The host also supplies SLAB, the depth that is staged in workgroup memory at once, and A_ALONG_DEPTH and
// B_ALONG_DEPTH: whether neighbours in memory differ in depth.

struct Args {
  rows: u32,
  columns: u32,
  aStart: u32,
  aPitch: u32,
  aLast: u32,
  bStart: u32,
  bPitch: u32,
  bLast: u32,
  resultStart: u32,
  depthStart: u32,
  depthEnd: u32,
  depthPerSplit: u32,
  slab: u32,
  hasBias: u32,
  accumulates: u32,
}

@group(0) @binding(2) var<storage, read> a: array<f32>;
@group(0) @binding(3) var<storage, read> b: array<f32>;
@group(0) @binding(4) var<storage, read> bias: array<f32>;
@group(0) @binding(5) var<storage, read_write> result: array<f32>;

struct Share {
  corner: vec2u,
  start: u32,
  end: u32,
  resultStart: u32,
}

fn shareOf(workgroup: vec3u) -> Share {
  let tilesDown = (args.rows + ROWS - 1u) / ROWS;
  let start = args.depthStart + workgroup.z * args.depthPerSplit;
  return Share(
    vec2u(ROWS, COLUMNS) * vec2u(numberOf(workgroup) % tilesDown, numberOf(workgroup) / tilesDown),
    start,
    min(start + args.depthPerSplit, args.depthEnd),
    args.resultStart + workgroup.z * args.rows * args.columns,
  );
}

fn biasAt(columns: vec4u) -> vec4f {
  if (args.hasBias == 0u) { return vec4f(); }
  return gather(&bias, min(columns, vec4u(args.columns - 1u)));
}

// Writes those of four numbers that lie inside the result.
fn store(share: Share, rows: vec4u, columns: vec4u, values: vec4f) {
  let at = share.resultStart + rows * args.columns + columns;
  let inside = (rows < vec4u(args.rows)) & (columns < vec4u(args.columns));
  var sums = values;
  if (args.accumulates == 1u) {
    let safe = select(vec4u(), at, inside);
    sums += vec4f(result[safe.x], result[safe.y], result[safe.z], result[safe.w]);
  }
  if (inside.x) { result[at.x] = sums.x; }
  if (inside.y) { result[at.y] = sums.y; }
  if (inside.z) { result[at.z] = sums.z; }
  if (inside.w) { result[at.w] = sums.w; }
}
