// A negative-sampling pass over a block of token ids. It draws the same windows and negatives as
// src/ops/reference/windows.ts. Threads share the two tables and write to them without locks.
import { BAG_TARGETS, trainBag } from "./bag";
import { forgetNoise, negatives, noiseAt, placeNoise, randomAt, useNoise } from "./noise";
import { compose, distribute, partStarts, placeSlots, slotOf } from "./subwords";
import { INPUT, OUTPUT, placeCopies, rowBytes, rowOf, touch } from "./tables";
import {
  LABEL,
  RECORD_BYTES,
  ROW,
  TILE_BYTES,
  TILE_CONTEXTS,
  TILE_TARGETS,
  trainWindow,
  WEIGHT,
} from "./window";

export { useSubwords } from "./subwords";
export { flush, touched, useTables } from "./tables";

const SENTENCE_END: u32 = u32(-2);
/** A kept token is its word and its position. */
const TOKEN_BYTES: usize = 8;
const PREFETCH_BYTES: usize = 16 * TOKEN_BYTES;

// Globals belong to one instance, and so to one thread.
let types: usize = 0;
let maxReach: u32 = 0;
let isCbow: bool = false;

let contexts: usize = 0;
let targets: usize = 0;
let tiles: usize = 0;
let mean: usize = 0;
let zeroRow: usize = 0;
let kept: usize = 0;

export function useSampling(
  typeTable: usize,
  noiseTable: usize,
  words: u32,
  window: u32,
  negativeCount: u32,
  cbow: bool,
): void {
  types = typeTable;
  maxReach = window;
  useNoise(noiseTable, words, negativeCount);
  isCbow = cbow;
}

/** Lays out this thread's memory from `start`, for blocks of up to `blockLength` ids. Returns its end. */
export function useScratch(start: usize, blockLength: usize): usize {
  const targetTiles = negatives / TILE_TARGETS + 1;
  contexts = placeSlots((placeNoise(placeCopies(start)) + 63) & ~63, 2 * maxReach + 1);
  targets = contexts + 2 * maxReach * RECORD_BYTES;
  tiles = targets + (negatives + BAG_TARGETS) * RECORD_BYTES;
  mean = tiles + targetTiles * maxReach * TILE_BYTES;
  zeroRow = mean + 2 * rowBytes;
  kept = zeroRow + rowBytes;
  return kept + (blockLength + 2) * TOKEN_BYTES;
}

export function trainBlock(block: usize, length: u32, seed: u32, rate: f32): void {
  const end = subsample(block, length, seed);
  forgetNoise();
  if (partStarts) return trainWithSubwords(kept + TOKEN_BYTES, end, seed, rate);
  for (let token = kept + TOKEN_BYTES; token < end; token += TOKEN_BYTES) {
    if (isCbow && token % PREFETCH_BYTES == 0) prefetch(token + PREFETCH_BYTES, end);
    trainCentre(token, seed, rate);
  }
}

/** CBOW does so little with each row that it would mostly wait for memory. */
function prefetch(start: usize, end: usize): void {
  for (let token = start; token < min(end, start + PREFETCH_BYTES); token += TOKEN_BYTES) {
    const word = max<i32>(load<i32>(token), 0);
    inline.always(touch(INPUT, word));
    inline.always(touch(OUTPUT, word));
  }
}

/** The centre follows one reach behind the token that is composed, and one before the token that is let go. */
function trainWithSubwords(start: usize, end: usize, seed: u32, rate: f32): void {
  const reach = maxReach * TOKEN_BYTES;
  for (let first = start; first < end + 2 * reach; first += TOKEN_BYTES) {
    const centre = first - reach;
    const last = centre - reach;
    if (isWord(first, start, end)) compose(load<u32>(first), slotOf(first / TOKEN_BYTES), zeroRow);
    if (isWord(centre, start, end)) trainCentre(centre, seed, rate);
    if (isWord(last, start, end)) distribute(load<u32>(last), slotOf(last / TOKEN_BYTES));
  }
}

function isWord(token: usize, start: usize, end: usize): bool {
  return token >= start && token < end && load<u32>(token) != SENTENCE_END;
}

function trainCentre(token: usize, seed: u32, rate: f32): void {
  const centre = load<u32>(token);
  if (centre == SENTENCE_END) return;
  const position = load<u32>(token, 4);
  const contextsEnd = listContexts(
    token,
    1 + (inline.always(randomAt(inline.always(randomAt(seed, position)), 1)) % maxReach),
  );
  if (contextsEnd == contexts) return;
  const targetsEnd = listTargets(centre, inline.always(noiseAt(position, seed)), rate);
  if (isCbow) trainBag(contexts, contextsEnd, targets, targetsEnd, mean, zeroRow, rowBytes);
  else trainWindow(contexts, contextsEnd, targets, targetsEnd, tiles, rowBytes);
}

/** Copies the tokens that survive subsampling to `kept`, between two sentence ends. */
function subsample(block: usize, length: u32, seed: u32): usize {
  store<u32>(kept, SENTENCE_END);
  let end = kept + TOKEN_BYTES;
  for (let position: u32 = 0; position < length; position++) {
    const id = load<u32>(block + 4 * position);
    const isEnd = id == SENTENCE_END;
    store<u32>(end, isEnd ? id : load<u32>(types + 8 * id));
    store<u32>(end, position, 4);
    end +=
      TOKEN_BYTES * usize(isEnd || inline.always(randomAt(seed, position)) < load<u32>(types + 8 * id, 4));
  }
  store<u32>(end, SENTENCE_END);
  return end;
}

function append(end: usize, row: usize, weight: f32, label: f32): usize {
  store<usize>(end, row, ROW);
  store<f32>(end, weight, WEIGHT);
  store<f32>(end, label, LABEL);
  return end + RECORD_BYTES;
}

/** Appends a row unless it is one of the two before, which might share its tile. Then it adds to that one's weight. */
function appendOnce(list: usize, end: usize, row: usize, weight: f32): usize {
  let same = end - RECORD_BYTES;
  if (load<usize>(same, ROW) != row) same -= RECORD_BYTES;
  if (same < list || load<usize>(same, ROW) != row) return inline.always(append(end, row, weight, 0));
  store<f32>(same, load<f32>(same, WEIGHT) + weight, WEIGHT);
  return end;
}

function listContexts(token: usize, reach: u32): usize {
  let end = contexts;
  for (let direction: isize = -1; direction <= 1; direction += 2) {
    for (let distance: u32 = 1; distance <= reach; distance++) {
      const context = token + direction * distance * TOKEN_BYTES;
      const id = load<u32>(context);
      if (id == SENTENCE_END) break;
      const row = partStarts ? slotOf(context / TOKEN_BYTES) : inline.always(rowOf(INPUT, id));
      end = inline.always(appendOnce(contexts, end, row, 1));
    }
  }
  return (end - contexts) % (TILE_CONTEXTS * RECORD_BYTES) ? append(end, zeroRow, 0, 0) : end;
}

function listTargets(centre: u32, noise: usize, rate: f32): usize {
  let end = inline.always(append(targets, inline.always(rowOf(OUTPUT, centre)), rate, 1));
  for (let draw: u32 = 0; draw < negatives; draw++) {
    const id = load<u32>(noise + 4 * draw);
    if (id != centre) end = inline.always(appendOnce(targets, end, inline.always(rowOf(OUTPUT, id)), rate));
  }
  const tileBytes = (isCbow ? BAG_TARGETS : TILE_TARGETS) * RECORD_BYTES;
  while (u32(end - targets) % u32(tileBytes)) end = append(end, zeroRow, 0, 0);
  return end;
}
