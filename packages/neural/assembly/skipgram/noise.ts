import { OUTPUT, touch } from "./tables";

// The negatives of a stretch of positions. Those that lie a multiple of GROUPS apart share theirs, as in
// src/ops/reference/windows.ts, so each set is drawn once, and its rows fetched before they are needed.

const STRETCH: u32 = 256;
const GROUPS: u32 = 32;

export let negatives: u32 = 0;
let aliases: usize = 0;
let wordCount: u32 = 0;
let drawn: usize = 0;
let stretchEnd: u32 = 0;

export function useNoise(aliasTable: usize, words: u32, count: u32): void {
  aliases = aliasTable;
  wordCount = words;
  negatives = count;
}

/** Lays out this thread's draws from `start`, and returns their end. */
export function placeNoise(start: usize): usize {
  drawn = start;
  return drawn + 4 * GROUPS * negatives;
}

export function forgetNoise(): void {
  stretchEnd = 0;
}

/** The address of a position's negatives. Within a block, positions must come in order. */
export function noiseAt(position: u32, seed: u32): usize {
  if (position >= stretchEnd) drawStretch(position & ~(STRETCH - 1), seed);
  return drawn + 4 * (position % GROUPS) * negatives;
}

function drawStretch(first: u32, seed: u32): void {
  stretchEnd = first + STRETCH;
  let end = drawn;
  for (let group: u32 = 0; group < GROUPS; group++) {
    const groupSeed = inline.always(randomAt(seed, first + group));
    for (let draw: u32 = 0; draw < negatives; draw++, end += 4) {
      const random = inline.always(randomAt(groupSeed, 2 + draw));
      const bucket = random % wordCount;
      const entry = aliases + 8 * bucket;
      store<u32>(end, select<u32>(bucket, load<u32>(entry, 4), random <= load<u32>(entry)));
    }
  }
  for (let at = drawn; at < end; at += 4) inline.always(touch(OUTPUT, load<u32>(at)));
}

export function randomAt(seed: u32, index: u32): u32 {
  let bits = seed + index * 0x9e3779b9;
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}
