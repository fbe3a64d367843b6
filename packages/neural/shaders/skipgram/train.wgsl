// A workgroup walks its part of one block, a tile at a time: up to ten contexts against up to six
// targets. The default window is one tile. It draws the same windows and negatives as
// src/ops/reference/windows.ts, and uses no subgroup operations, so it runs on any adapter.
// The host supplies a tile's CONTEXTS and TARGETS, and a window's TARGET_TILES and TILES_PER_WINDOW.

struct NoiseBucket {
  bound: u32,
  other: u32,
}

@group(0) @binding(0) var<storage, read> blocks: array<Block>;
@group(0) @binding(1) var<storage, read> kept: array<Token>;
@group(0) @binding(2) var<storage, read> keptCounts: array<u32>;
@group(0) @binding(3) var<storage, read> noise: array<NoiseBucket>;
@group(0) @binding(4) var<storage, read_write> inputs: array<atomic<i32>>;
@group(0) @binding(5) var<storage, read_write> outputs: array<atomic<i32>>;
// The stretch of its part that each workgroup walks in this dispatch: the first tile, and how many.
@group(0) @binding(6) var<storage, read> stretch: vec2u;

const LANES = 128u;
const PLANNED = 64u;
const ROWS = CONTEXTS + TARGETS;
const NOISE_GROUP = ~0xe0u;
const NO_WORD = 0xffffffffu;

// A lane holds one column of a tile's rows. Longer rows are taken a slab of LANES columns at a time.
const SLABS = (DIM - 1u) / LANES + 1u;
// Two lanes share each dot product.
const HALF = (min(DIM, LANES) + 1u) / 2u;

struct Tile {
  contextCount: u32,
  // Whether the first target is the centre word.
  hasCentre: u32,
  // The contexts, and then the targets.
  words: array<u32, ROWS>,
}

var<workgroup> tiles: array<Tile, PLANNED>;
// The odd pitch keeps rows in different memory banks.
var<workgroup> slabRows: array<array<f32, LANES + 1u>, ROWS>;
var<workgroup> halfScores: array<f32, LANES>;
var<workgroup> steps: array<array<f32, TARGETS>, CONTEXTS>;
var<private> rows: array<array<f32, ROWS>, SLABS>;

fn drawNoise(random: u32) -> u32 {
  let bucket = random % WORD_COUNT;
  return select(noise[bucket].other, bucket, random <= noise[bucket].bound);
}

// Plans tile `index` of a block into `tiles[slot]`.
fn planTile(block: u32, index: u32, slot: u32) {
  let start = block * BLOCK_LENGTH;
  let centre = index / TILES_PER_WINDOW;
  let token = kept[start + centre];
  if (token.word == SENTENCE_END) {
    tiles[slot].contextCount = 0u;
    return;
  }
  let seed = blocks[block].seed;
  let reach = 1u + randomAt(randomAt(seed, token.position), 1u) % WINDOW;
  var before = 0u;
  while (before < min(reach, centre) && kept[start + centre - before - 1u].word != SENTENCE_END) {
    before++;
  }
  var after = 0u;
  while (after < min(reach, keptCounts[block] - centre - 1u) && kept[start + centre + after + 1u].word != SENTENCE_END) {
    after++;
  }

  let firstContext = (index % TILES_PER_WINDOW) / TARGET_TILES * CONTEXTS;
  tiles[slot].contextCount = min(CONTEXTS, max(before + after, firstContext) - firstContext);
  for (var row = 0u; row < CONTEXTS; row++) {
    let context = firstContext + row;
    tiles[slot].words[row] = NO_WORD;
    if (context < before + after) {
      tiles[slot].words[row] = kept[start + centre - before + context + u32(context >= before)].word;
    }
  }

  let firstTarget = (index % TARGET_TILES) * TARGETS;
  tiles[slot].hasCentre = u32(firstTarget == 0u);
  for (var row = 0u; row < TARGETS; row++) {
    let draw = firstTarget + row;
    let word = drawNoise(randomAt(randomAt(seed, token.position & NOISE_GROUP), 1u + draw));
    let negative = select(word, NO_WORD, draw > NEGATIVES || word == token.word);
    tiles[slot].words[CONTEXTS + row] = select(negative, token.word, draw == 0u);
  }
}

// Every load is issued before any is used, so that the tile waits for memory once. To keep them
// free of branches, an absent row loads the last word's, and gets no step.
fn loadRows(slot: u32, slab: u32, lane: u32) {
  let column = min(slab * LANES + lane, DIM - 1u);
  var fixed: array<i32, ROWS>;
  for (var row = 0u; row < CONTEXTS; row++) {
    fixed[row] = atomicLoad(&inputs[min(tiles[slot].words[row], WORD_COUNT - 1u) * PITCH + column]);
  }
  for (var row = CONTEXTS; row < ROWS; row++) {
    fixed[row] = atomicLoad(&outputs[min(tiles[slot].words[row], WORD_COUNT - 1u) * PITCH + column]);
  }
  let scale = select(0.0, 1.0 / ONE, slab * LANES + lane < DIM);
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
    let score = clamp(halfScores[2u * lane] + halfScores[2u * lane + 1u], -30.0, 30.0);
    let error = f32(tiles[slot].hasCentre * u32(other == 0u)) - 1.0 / (1.0 + exp(-score));
    steps[lane / TARGETS][other] = select(rate * error * ONE, 0.0, tiles[slot].words[CONTEXTS + other] == NO_WORD);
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

@compute @workgroup_size(LANES)
fn main(
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
  @builtin(local_invocation_index) lane: u32,
) {
  let block = group.y;
  let rate = blocks[block].rate;
  let tileCount = keptCounts[block] * TILES_PER_WINDOW;
  let share = (tileCount + groups.x - 1u) / groups.x;
  let start = group.x * share + stretch.x;
  let end = min(min(tileCount, (group.x + 1u) * share), start + stretch.y);
  // The lanes plan a tile each, so that the look-ups behind a plan do not hold up training.
  for (var first = start; first < end; first += PLANNED) {
    let count = min(PLANNED, end - first);
    if (lane < count) {
      planTile(block, first + lane, lane);
    }
    for (var slot = 0u; slot < count; slot++) {
      let contextCount = workgroupUniformLoad(&tiles[slot].contextCount);
      if (contextCount > 0u) {
        findSteps(slot, contextCount, rate, lane);
        for (var slab = 0u; slab < SLABS; slab++) {
          if (slab * LANES + lane < DIM) {
            update(slot, contextCount, slab, slab * LANES + lane);
          }
        }
      }
    }
    workgroupBarrier();
  }
}
