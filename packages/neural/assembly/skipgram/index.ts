// A negative-sampling pass over a block of token ids. It draws the same windows and negatives as
// src/ops/reference/windows.ts. Threads share the two tables and write to them without locks.
import { CONTEXT_BYTES, LABELS, RATES, TARGET_ROWS, TARGETS, trainWindow, WORKSPACE_BYTES } from "./window";

const SENTENCE_END: u32 = u32(-2);
/** A kept token is its id and its random number. */
const TOKEN_BYTES: usize = 8;

// Globals belong to one instance, and so to one thread.
let inputs: usize = 0;
let outputs: usize = 0;
let rowPitch: usize = 0;
let rowBytes: usize = 0;
let keepBounds: usize = 0;
let noise: usize = 0;
let wordCount: u32 = 0;
let maxReach: u32 = 0;
let negatives: u32 = 0;

let workspace: usize = 0;
let contexts: usize = 0;
let packed: usize = 0;
let spareRow: usize = 0;
let kept: usize = 0;

export function useTables(inputTable: usize, outputTable: usize, pitch: usize, usedBytes: usize): void {
  inputs = inputTable;
  outputs = outputTable;
  rowPitch = pitch;
  rowBytes = usedBytes;
}

export function useSampling(
  keepTable: usize,
  noiseTable: usize,
  words: u32,
  window: u32,
  negativeCount: u32,
): void {
  keepBounds = keepTable;
  noise = noiseTable;
  wordCount = words;
  maxReach = window;
  negatives = negativeCount;
}

/** Lays out this thread's memory from `start`, for blocks of up to `blockLength` ids. Returns its end. */
export function useScratch(start: usize, blockLength: usize): usize {
  workspace = start;
  contexts = workspace + WORKSPACE_BYTES;
  packed = contexts + 2 * maxReach * CONTEXT_BYTES;
  spareRow = packed + TARGETS * rowBytes;
  kept = spareRow + rowBytes;
  return kept + (blockLength + 2) * TOKEN_BYTES;
}

export function trainBlock(block: usize, length: u32, seed: u32, rate: f32): void {
  const end = subsample(block, length, seed);
  for (let token = kept + TOKEN_BYTES; token < end; token += TOKEN_BYTES) {
    const centre = load<u32>(token);
    if (centre == SENTENCE_END) continue;
    const random = load<u32>(token, 4);
    const contextsEnd = listContexts(token, 1 + (randomAt(random, 1) % maxReach));
    if (contextsEnd == contexts) continue;
    for (let first: u32 = 0; first <= negatives; first += u32(TARGETS)) {
      listTargets(centre, random, first, rate);
      trainWindow(workspace, contexts, contextsEnd, packed, rowBytes);
    }
  }
}

function randomAt(seed: u32, index: u32): u32 {
  let bits = seed + index * 0x9e3779b9;
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}

/** Copies the tokens that survive subsampling to `kept`, between two sentence ends. */
function subsample(block: usize, length: u32, seed: u32): usize {
  store<u32>(kept, SENTENCE_END);
  let end = kept + TOKEN_BYTES;
  for (let position: u32 = 0; position < length; position++) {
    const id = load<u32>(block + 4 * position);
    const random = inline.always(randomAt(seed, position));
    store<u32>(end, id);
    store<u32>(end, random, 4);
    end += TOKEN_BYTES * usize(id == SENTENCE_END || random <= load<u32>(keepBounds + 4 * id));
  }
  store<u32>(end, SENTENCE_END);
  return end;
}

function listContexts(token: usize, reach: u32): usize {
  let end = contexts;
  for (let direction: isize = -1; direction <= 1; direction += 2) {
    for (let distance: u32 = 1; distance <= reach; distance++) {
      const id = load<u32>(token + direction * distance * TOKEN_BYTES);
      if (id == SENTENCE_END) break;
      store<usize>(end, inputs + id * rowPitch);
      end += CONTEXT_BYTES;
    }
  }
  return end;
}

/** Target 0 is the centre word, and the others are negatives. Lists six of them, from `first`. */
function listTargets(centre: u32, random: u32, first: u32, rate: f32): void {
  for (let lane: u32 = 0; lane < u32(TARGETS); lane++) {
    const target = first + lane;
    const id = target == 0 ? centre : inline.always(drawNoise(inline.always(randomAt(random, 1 + target))));
    const counts = target == 0 || (target <= negatives && id != centre);
    store<usize>(workspace + 4 * lane, counts ? outputs + id * rowPitch : spareRow, TARGET_ROWS);
    store<f32>(workspace + 4 * lane, target == 0 ? 1 : 0, LABELS);
    store<f32>(workspace + 4 * lane, counts ? rate : 0, RATES);
  }
}

function drawNoise(random: u32): u32 {
  const bucket = random % wordCount;
  return select<u32>(bucket, load<u32>(noise + 8 * bucket, 4), random <= load<u32>(noise + 8 * bucket));
}
