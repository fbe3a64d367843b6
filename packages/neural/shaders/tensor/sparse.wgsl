// result = sparse rows × table, a lane for each number of the result, so that no two lanes write one.
// A dispatch takes `entriesAtOnce` of each row's entries, after those `done`.

struct Args {
  count: u32,
  columns: u32,
  rowStarts: u32,
  sources: u32,
  values: u32,
  done: u32,
  entriesAtOnce: u32,
}

@group(0) @binding(2) var<storage, read> table: array<f32>;
@group(0) @binding(3) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) lane: u32) {
  let at = numberOf(workgroup) * LANES + lane;
  if (at >= args.count) { return; }
  let row = at / args.columns;
  let start = uploads[args.rowStarts + row] + args.done;
  let end = min(uploads[args.rowStarts + row + 1u], start + args.entriesAtOnce);
  var sum = 0.0;
  if (args.done > 0u) { sum = result[at]; }
  for (var entry = start; entry < end; entry += 4u) {
    let entries = entry + vec4u(0, 1, 2, 3);
    let safe = min(entries, vec4u(end - 1u));
    let numbers = gather(&table, uploadedAt(args.sources + safe) * args.columns + at % args.columns);
    sum += sumOf(select(vec4f(), bitcast<vec4f>(uploadedAt(args.values + safe)) * numbers, entries == safe));
  }
  result[at] = sum;
}
