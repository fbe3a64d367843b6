// A workgroup packs the tokens of one block that survive subsampling, in their order.

struct WordType {
  word: u32,
  keepBound: u32,
}

@group(0) @binding(0) var<storage, read> blocks: array<Block>;
@group(0) @binding(1) var<storage, read> ids: array<u32>;
@group(0) @binding(2) var<storage, read> types: array<WordType>;
@group(0) @binding(3) var<storage, read_write> kept: array<Token>;
@group(0) @binding(4) var<storage, read_write> keptCounts: array<u32>;

const LANES = 256u;
const DROPPED = 0xffffffffu;

var<workgroup> laneCounts: array<u32, LANES>;

fn wordAt(block: u32, position: u32) -> u32 {
  let id = ids[block * BLOCK_LENGTH + position];
  if (id == SENTENCE_END) {
    return SENTENCE_END;
  }
  return select(DROPPED, types[id].word, randomAt(blocks[block].seed, position) < types[id].keepBound);
}

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let block = group.x;
  let first = lane * (BLOCK_LENGTH / LANES);
  let end = min(first + BLOCK_LENGTH / LANES, blocks[block].length);

  var count = 0u;
  for (var position = first; position < end; position++) {
    count += u32(wordAt(block, position) != DROPPED);
  }
  laneCounts[lane] = count;
  workgroupBarrier();

  var next = 0u;
  for (var earlier = 0u; earlier < lane; earlier++) {
    next += laneCounts[earlier];
  }
  for (var position = first; position < end; position++) {
    let word = wordAt(block, position);
    if (word != DROPPED) {
      kept[block * BLOCK_LENGTH + next] = Token(word, position);
      next++;
    }
  }
  if (lane == LANES - 1u) {
    keptCounts[block] = next;
  }
}
