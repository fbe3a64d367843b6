// Applies merges to a word: always the pair of lowest rank next, and the leftmost of those.

import { BYTE_IDS, BYTE_PAIRS, GOLDEN, IDS, KEYS, MERGES, NEXTS, PREVIOUSES } from "./memory";

/** A slot of the pair table holds two ids and a rank of this many bits each. A free slot is 0. */
export const ID_BITS = 21;
/** The rank of a pair that is not merged. A slot holds its rank's complement, so a free one gives this. */
const ABSENT = (1 << ID_BITS) - 1;
const NO_KEY = ABSENT << 8;

let pairs = 0;
let pairBits = 0;

function pairOf(left: i32, right: i32): u64 {
  return (u64(left) << ID_BITS) | u64(right);
}

/** The address of the slot that holds the pair, or of the free one where it belongs. */
function slotOf(pair: u64): i32 {
  let slot = i32((pair * GOLDEN) >> (64 - pairBits));
  let held = load<u64>(pairs + 8 * slot);
  // One test for "this pair, or free": which of the two it is cannot be guessed, but that it is either can.
  while (min(held, (held >> ID_BITS) ^ pair) !== 0) {
    slot = (slot + 1) & ((1 << pairBits) - 1);
    held = load<u64>(pairs + 8 * slot);
  }
  return pairs + 8 * slot;
}

function rankOf(left: i32, right: i32): i32 {
  return ~load<i32>(inline.always(slotOf(pairOf(left, right)))) & ABSENT;
}

/** Fills a table of 2 ** `bits` slots at `table`, and then keeps only the token that each merge makes. */
export function indexMerges(count: i32, table: i32, bits: i32): void {
  pairs = table;
  pairBits = bits;
  for (let rank = 0; rank < count; rank++) {
    const pair = pairOf(load<i32>(12 * rank, MERGES), load<i32>(12 * rank, MERGES + 4));
    store<u64>(slotOf(pair), (pair << ID_BITS) | u64(ABSENT - rank));
    store<i32>(4 * rank, load<i32>(12 * rank, MERGES + 8), MERGES);
  }
}

function idOfByteAt(at: i32): i32 {
  return load<i32>(4 * i32(load<u8>(at)), BYTE_IDS);
}

function rankOfBytesAt(at: i32): i32 {
  const known = BYTE_PAIRS + 4 * i32(load<u16>(at));
  if (load<i32>(known) === 0) store<i32>(known, rankOf(idOfByteAt(at), idOfByteAt(at + 1)) + 1);
  return load<i32>(known) - 1;
}

/** A key is the rank of a pair and then its place, so the lowest key is the next merge. */
function setKey(place: i32, rank: i32): void {
  store<i32>(4 * place, (rank << 8) | place, KEYS);
}

function lowestKey(length: i32): i32 {
  let lowest = i32x4.splat(NO_KEY);
  for (let at = KEYS; at < KEYS + 4 * length; at += 64) {
    const low = i32x4.min_s(v128.load(at), v128.load(at, 16));
    lowest = i32x4.min_s(lowest, i32x4.min_s(low, i32x4.min_s(v128.load(at, 32), v128.load(at, 48))));
  }
  lowest = i32x4.min_s(lowest, v128.shuffle<i32>(lowest, lowest, 2, 3, 0, 1));
  return min(i32x4.extract_lane(lowest, 0), i32x4.extract_lane(lowest, 1));
}

/** Writes the tokens of a word at `tokens`, each an id with its length in the top byte, and counts them. */
export function mergeWord(word: i32, length: i32, tokens: i32): i32 {
  for (let place = 0; place < length; place++) {
    store<i32>(4 * place, idOfByteAt(word + place), IDS);
    store<i32>(4 * place, place + 1, NEXTS);
    store<i32>(4 * place, place - 1, PREVIOUSES);
    setKey(place, inline.always(rankOfBytesAt(word + place)));
  }
  for (let at = 0; at < 64; at += 16) v128.store(4 * (length - 1) + at, i32x4.splat(NO_KEY), KEYS);

  for (let key = lowestKey(length); key < NO_KEY; key = inline.always(lowestKey(length))) {
    const place = key & 0xff;
    const merged = load<i32>(4 * (key >> 8), MERGES);
    const previous = load<i32>(4 * place, PREVIOUSES);
    const right = load<i32>(4 * place, NEXTS);
    const next = load<i32>(4 * right, NEXTS);
    store<i32>(4 * place, merged, IDS);
    store<i32>(4 * place, next, NEXTS);
    store<i32>(4 * next, place, PREVIOUSES);
    setKey(right, ABSENT);
    setKey(place, next < length ? inline.always(rankOf(merged, load<i32>(4 * next, IDS))) : ABSENT);
    if (previous >= 0) setKey(previous, inline.always(rankOf(load<i32>(4 * previous, IDS), merged)));
  }

  let count = 0;
  for (let place = 0; place < length; count++) {
    const next = load<i32>(4 * place, NEXTS);
    store<i32>(tokens + 4 * count, load<i32>(4 * place, IDS) | ((next - place) << 24));
    place = next;
  }
  return count;
}
