// Skip-gram's step for a tile: up to ten contexts against up to six targets. The default window is one tile.

// Two lanes share each dot product.
const HALF = (min(DIM, LANES) + 1u) / 2u;

// The odd pitch keeps rows in different memory banks.
var<workgroup> slabRows: array<array<f32, LANES + 1u>, ROWS>;
var<workgroup> halfScores: array<f32, LANES>;
var<workgroup> steps: array<array<f32, TARGETS>, CONTEXTS>;
var<private> rows: array<array<f32, ROWS>, SLABS>;

// Every load is issued before any is used, so that the tile waits for memory once.
fn loadRows(slot: u32, slab: u32, lane: u32) {
  var fixed: array<i32, ROWS>;
  for (var row = 0u; row < CONTEXTS; row++) {
    fixed[row] = atomicLoad(&inputs[loadIndex(tiles[slot].words[row], slab, lane)]);
  }
  for (var row = CONTEXTS; row < ROWS; row++) {
    fixed[row] = atomicLoad(&outputs[loadIndex(tiles[slot].words[row], slab, lane)]);
  }
  let scale = loadScale(slab, lane);
  for (var row = 0u; row < ROWS; row++) {
    rows[slab][row] = f32(fixed[row]) * scale;
    slabRows[row][lane] = rows[slab][row];
  }
}

// step = rate × (label − σ(score)), for each pair of a context and a target.
fn findSteps(slot: u32, contextCount: u32, rate: f32, lane: u32) {
  let pair = lane / 2u;
  var sum = 0.0;
  for (var slab = 0u; slab < SLABS; slab++) {
    loadRows(slot, slab, lane);
    workgroupBarrier();
    if (pair < contextCount * TARGETS) {
      for (var index = 0u; index < HALF; index++) {
        let column = (lane % 2u) * HALF + index;
        sum += slabRows[pair / TARGETS][column] * slabRows[CONTEXTS + pair % TARGETS][column];
      }
    }
    halfScores[lane] = sum;
    workgroupBarrier();
  }
  if (lane < contextCount * TARGETS) {
    let other = lane % TARGETS;
    let score = halfScores[2u * lane] + halfScores[2u * lane + 1u];
    let label = f32(tiles[slot].hasCentre * u32(other == 0u));
    steps[lane / TARGETS][other] = stepFor(tiles[slot].words[CONTEXTS + other], label, score, rate);
  }
  workgroupBarrier();
}

// input += Σ step × output, and output += Σ step × input. The steps are scaled to fixed point.
// This stays a function: on lavapipe, an array declared in a loop's body kept its values between turns.
fn update(slot: u32, contextCount: u32, slab: u32, column: u32) {
  var targetChanges: array<f32, TARGETS>;
  for (var context = 0u; context < CONTEXTS; context++) {
    if (context < contextCount) {
      var change = 0.0;
      for (var other = 0u; other < TARGETS; other++) {
        change += steps[context][other] * rows[slab][CONTEXTS + other];
        targetChanges[other] += steps[context][other] * rows[slab][context];
      }
      atomicAdd(&inputs[tiles[slot].words[context] * PITCH + column], i32(round(change)));
    }
  }
  for (var other = 0u; other < TARGETS; other++) {
    let word = tiles[slot].words[CONTEXTS + other];
    if (word != NO_WORD) {
      atomicAdd(&outputs[word * PITCH + column], i32(round(targetChanges[other])));
    }
  }
}

fn trainTile(slot: u32, contextCount: u32, rate: f32, lane: u32) {
  findSteps(slot, contextCount, rate, lane);
  for (var slab = 0u; slab < SLABS; slab++) {
    if (slab * LANES + lane < DIM) {
      update(slot, contextCount, slab, slab * LANES + lane);
    }
  }
}
