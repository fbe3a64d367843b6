// The product on matrix units, which multiply only 16-bit numbers. Each number is split into a high and a low half of
// 11 bits, and high × high + high × low + low × high gives nearly the precision of 32 bits (Ootomo and Yokota 2022).
// Each matrix is first scaled by a power of two that takes its largest number to the top of the 16-bit range.
//
// A fragment is the SIDE × SIDE square that the SUBGROUP lanes of a subgroup multiply at once. The host supplies those,
// DOWN and ACROSS, the subgroups along the sides of a tile; TALL and WIDE, a subgroup's share of it in fragments;
// A_LOADS and B_LOADS, the pairs that a lane stages; and PEAKS, the length of `peaks`.

@group(0) @binding(6) var<storage, read> peaks: array<vec2u>;

alias Left = subgroup_matrix_left<f16, SIDE, SIDE>;
alias Right = subgroup_matrix_right<f16, SIDE, SIDE>;
alias Sums = subgroup_matrix_result<f32, SIDE, SIDE>;

const THREADS = DOWN * ACROSS * SUBGROUP;

// A slab is staged in the order that it has in memory: runs of pairs, padded to spread them over the memory banks.
// The high halves of a come first, then its low halves, and then those of b.
const A_RUN = select(ROWS, SLAB, A_ALONG_DEPTH) / 2u;
const B_RUN = select(COLUMNS, SLAB, B_ALONG_DEPTH) / 2u;
const A_PITCH = A_RUN + 4u;
const B_PITCH = B_RUN + 4u;
const A_SIZE = A_PITCH * select(SLAB, ROWS, A_ALONG_DEPTH);
const B_SIZE = B_PITCH * select(SLAB, COLUMNS, B_ALONG_DEPTH);
// The sums leave through the same memory, a row of fragments from each subgroup at a time.
const SUMS_PITCH = COLUMNS + 8u;

var<workgroup> staged: array<u32, max(2u * (A_SIZE + B_SIZE), DOWN * SIDE * SUMS_PITCH)>;
var<private> aNext: array<vec2f, A_LOADS>;
var<private> bNext: array<vec2f, B_LOADS>;

// Past an edge it reads other numbers of the matrix, which are then multiplied by zero or never stored.
fn fetch(lane: u32, depth: u32, corner: vec2u) {
  let i = select(vec2u(depth, corner.x), vec2u(corner.x, depth), A_ALONG_DEPTH) + vec2u(lane / A_RUN, lane % A_RUN * 2u);
  let j = select(vec2u(depth, corner.y), vec2u(corner.y, depth), B_ALONG_DEPTH) + vec2u(lane / B_RUN, lane % B_RUN * 2u);
  /* unroll */ for (var load = 0u; load < A_LOADS; load++) {
    let at = args.aStart + (i.x + load * (THREADS / A_RUN)) * args.aPitch + i.y;
    aNext[load] = vec2f(a[min(at, args.aLast)], a[min(at + 1u, args.aLast)]);
  }
  /* unroll */ for (var load = 0u; load < B_LOADS; load++) {
    let at = args.bStart + (j.x + load * (THREADS / B_RUN)) * args.bPitch + j.y;
    bNext[load] = vec2f(b[min(at, args.bLast)], b[min(at + 1u, args.bLast)]);
  }
}

fn split(pair: vec2f, at: u32, size: u32) {
  let high = bitcast<vec2f>(bitcast<vec2u>(pair) & vec2u(0xffffe000u));
  staged[at] = pack2x16float(high);
  staged[at + size] = pack2x16float(pair - high);
}

fn stage(lane: u32, depthLeft: u32, scales: vec2f) {
  /* unroll */ for (var load = 0u; load < A_LOADS; load++) {
    let run = lane / A_RUN + load * (THREADS / A_RUN);
    let depths = select(vec2u(run), lane % A_RUN * 2u + vec2u(0, 1), A_ALONG_DEPTH);
    split(aNext[load] * select(vec2f(), scales.xx, depths < vec2u(depthLeft)), run * A_PITCH + lane % A_RUN, A_SIZE);
  }
  /* unroll */ for (var load = 0u; load < B_LOADS; load++) {
    let run = lane / B_RUN + load * (THREADS / B_RUN);
    split(bNext[load] * scales.y, 2u * A_SIZE + run * B_PITCH + lane % B_RUN, B_SIZE);
  }
}

fn left(half: u32, row: u32, k: u32) -> Left {
  let first = half * A_SIZE;
  if (A_ALONG_DEPTH) { return subgroupMatrixLoad<Left, row_major>(&staged, first + row * A_PITCH + k / 2u, A_PITCH); }
  return subgroupMatrixLoad<Left, col_major>(&staged, first + k * A_PITCH + row / 2u, A_PITCH);
}

fn right(half: u32, column: u32, k: u32) -> Right {
  let first = 2u * A_SIZE + half * B_SIZE;
  if (B_ALONG_DEPTH) { return subgroupMatrixLoad<Right, col_major>(&staged, first + column * B_PITCH + k / 2u, B_PITCH); }
  return subgroupMatrixLoad<Right, row_major>(&staged, first + k * B_PITCH + column / 2u, B_PITCH);
}

fn multiplySlab(sums: ptr<function, array<Sums, TALL * WIDE>>, own: vec2u) {
  for (var k = 0u; k < SLAB; k += SIDE) {
    var bHigh: array<Right, WIDE>;
    var bLow: array<Right, WIDE>;
    /* unroll */ for (var j = 0u; j < WIDE; j++) {
      bHigh[j] = right(0u, (own.y * WIDE + j) * SIDE, k);
      bLow[j] = right(1u, (own.y * WIDE + j) * SIDE, k);
    }
    /* unroll */ for (var i = 0u; i < TALL; i++) {
      let aHigh = left(0u, (i * DOWN + own.x) * SIDE, k);
      let aLow = left(1u, (i * DOWN + own.x) * SIDE, k);
      /* unroll */ for (var j = 0u; j < WIDE; j++) {
        var sum = subgroupMatrixMultiplyAccumulate(aHigh, bHigh[j], (*sums)[i * WIDE + j]);
        sum = subgroupMatrixMultiplyAccumulate(aHigh, bLow[j], sum);
        (*sums)[i * WIDE + j] = subgroupMatrixMultiplyAccumulate(aLow, bHigh[j], sum);
      }
    }
  }
}

// The powers of two with these biased exponents.
fn powers(exponents: vec2u) -> vec2f {
  return bitcast<vec2f>(exponents << vec2u(23));
}

@compute @workgroup_size(THREADS)
fn main(
  @builtin(workgroup_id) workgroup: vec3u,
  @builtin(local_invocation_index) lane: u32,
  @builtin(subgroup_id) subgroup: u32,
  @builtin(subgroup_invocation_id) member: u32,
) {
  let share = shareOf(workgroup);
  let own = vec2u(subgroup / ACROSS, subgroup % ACROSS);
  fetch(lane, share.start, share.corner);
  // The floor keeps the scale of a matrix of zeros finite.
  var peak = vec2u(15);
  for (var at = 0u; at < PEAKS; at += SUBGROUP) { peak = max(peak, peaks[min(at + member, PEAKS - 1u)]); }
  let excess = subgroupMax(peak) - 14u;

  var sums: array<Sums, TALL * WIDE>;
  for (var depth = share.start; depth < share.end; depth += SLAB) {
    stage(lane, share.end - depth, powers(254u - excess));
    fetch(lane, depth + SLAB, share.corner);
    workgroupBarrier();
    multiplySlab(&sums, own);
    workgroupBarrier();
  }

  let columns = vec4u(share.corner.y + lane % COLUMNS);
  let biases = biasAt(columns);
  /* unroll */ for (var i = 0u; i < TALL; i++) {
    /* unroll */ for (var j = 0u; j < WIDE; j++) {
      subgroupMatrixStore<row_major>(&staged, SIDE * (own.x * SUMS_PITCH + own.y * WIDE + j), sums[i * WIDE + j], SUMS_PITCH);
    }
    workgroupBarrier();
    for (var first = 4u * (lane / COLUMNS); first < DOWN * SIDE; first += 4u * THREADS / COLUMNS) {
      let rows = first + vec4u(0, 1, 2, 3);
      let at = rows * SUMS_PITCH + lane % COLUMNS;
      let scaled = bitcast<vec4f>(vec4u(staged[at.x], staged[at.y], staged[at.z], staged[at.w]));
      store(share, share.corner.x + i * DOWN * SIDE + rows, columns, scaled * powers(excess).x * powers(excess).y + biases);
    }
    workgroupBarrier();
  }
}
