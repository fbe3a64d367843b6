// CBOW's step for a tile, which is a whole window: the mean of the contexts against each target.
// Targets are taken GROUP at a time, so that their rows stay in registers.

const GROUP = min(TARGETS, 6u);
// This many lanes add up each dot product.
const SHARERS = 16u;

var<workgroup> products: array<array<f32, LANES + SHARERS>, GROUP>;
var<workgroup> partScores: array<array<f32, SHARERS + 1u>, GROUP>;
var<workgroup> steps: array<f32, GROUP>;
var<private> mean: array<f32, SLABS>;
var<private> change: array<f32, SLABS>;
var<private> rows: array<array<f32, GROUP>, SLABS>;

fn targetAt(slot: u32, index: u32) -> u32 {
  return select(NO_WORD, tiles[slot].words[CONTEXTS + min(index, TARGETS - 1u)], index < TARGETS);
}

fn loadMean(slot: u32, contextCount: u32, slab: u32, lane: u32) {
  var sum = 0.0;
  for (var row = 0u; row < CONTEXTS; row++) {
    let fixed = atomicLoad(&inputs[loadIndex(tiles[slot].words[row], slab, lane)]);
    sum += select(0.0, f32(fixed), row < contextCount);
  }
  mean[slab] = sum * loadScale(slab, lane) / f32(contextCount);
  change[slab] = 0.0;
}

// step = rate × (label − σ(score)), for the group of targets from `first`.
fn findSteps(slot: u32, first: u32, rate: f32, lane: u32) {
  for (var slab = 0u; slab < SLABS; slab++) {
    for (var row = 0u; row < GROUP; row++) {
      let fixed = atomicLoad(&outputs[loadIndex(targetAt(slot, first + row), slab, lane)]);
      rows[slab][row] = f32(fixed) * loadScale(slab, lane);
    }
  }
  for (var row = 0u; row < GROUP; row++) {
    var sum = 0.0;
    for (var slab = 0u; slab < SLABS; slab++) {
      sum += mean[slab] * rows[slab][row];
    }
    products[row][lane] = sum;
  }
  workgroupBarrier();
  if (lane < GROUP * SHARERS) {
    var sum = 0.0;
    for (var index = 0u; index < LANES / SHARERS; index++) {
      sum += products[lane / SHARERS][index * SHARERS + lane % SHARERS];
    }
    partScores[lane / SHARERS][lane % SHARERS] = sum;
  }
  workgroupBarrier();
  if (lane < GROUP) {
    var score = 0.0;
    for (var index = 0u; index < SHARERS; index++) {
      score += partScores[lane][index];
    }
    steps[lane] = stepFor(targetAt(slot, first + lane), f32(first + lane == 0u), score, rate);
  }
  workgroupBarrier();
}

// change += Σ step × output, and output += step × mean.
fn moveTargets(slot: u32, first: u32, slab: u32, column: u32) {
  for (var row = 0u; row < GROUP; row++) {
    let word = targetAt(slot, first + row);
    change[slab] += steps[row] * rows[slab][row];
    if (word != NO_WORD && column < DIM) {
      atomicAdd(&outputs[word * PITCH + column], i32(round(steps[row] * mean[slab])));
    }
  }
}

fn trainTile(slot: u32, contextCount: u32, rate: f32, lane: u32) {
  for (var slab = 0u; slab < SLABS; slab++) {
    loadMean(slot, contextCount, slab, lane);
  }
  for (var first = 0u; first < TARGETS; first += GROUP) {
    findSteps(slot, first, rate, lane);
    for (var slab = 0u; slab < SLABS; slab++) {
      moveTargets(slot, first, slab, slab * LANES + lane);
    }
  }
  // Each context takes the whole change, as in word2vec, so that the mean moves by that much.
  for (var slab = 0u; slab < SLABS; slab++) {
    let column = slab * LANES + lane;
    for (var row = 0u; row < contextCount && column < DIM; row++) {
      atomicAdd(&inputs[tiles[slot].words[row] * PITCH + column], i32(round(change[slab])));
    }
  }
}
