// A workgroup walks its part of one block, a tile at a time, and hands each to the `trainTile` of
// pairs.wgsl or cbow.wgsl. It draws the same windows and negatives as src/ops/reference/windows.ts,
// and uses no subgroup operations, so it runs on any adapter.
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
const ROWS = CONTEXTS + TARGETS;
const PLANNED = min(64u, 2048u / ROWS);
const NOISE_GROUP = ~0xe0u;
const NO_WORD = 0xffffffffu;

// A lane holds one column of a tile's rows. Longer rows are taken a slab of LANES columns at a time.
const SLABS = (DIM - 1u) / LANES + 1u;

struct Tile {
  contextCount: u32,
  // Whether the first target is the centre word.
  hasCentre: u32,
  // The contexts, and then the targets.
  words: array<u32, ROWS>,
}

var<workgroup> tiles: array<Tile, PLANNED>;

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

// Where a lane finds its column of a word's row. To keep loads free of branches, so that they are all
// in flight at once, an absent row loads the last word's, and a column past the end the last column.
fn loadIndex(word: u32, slab: u32, lane: u32) -> u32 {
  return min(word, WORD_COUNT - 1u) * PITCH + min(slab * LANES + lane, DIM - 1u);
}

// From fixed point, or to 0 past the row's end.
fn loadScale(slab: u32, lane: u32) -> f32 {
  return select(0.0, 1.0 / ONE, slab * LANES + lane < DIM);
}

// rate × (label − σ(score)), scaled to fixed point. An absent target gets no step.
fn stepFor(word: u32, label: f32, score: f32, rate: f32) -> f32 {
  let error = label - 1.0 / (1.0 + exp(-clamp(score, -30.0, 30.0)));
  return select(rate * error * ONE, 0.0, word == NO_WORD);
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
        trainTile(slot, contextCount, rate, lane);
      }
    }
    workgroupBarrier();
  }
}
