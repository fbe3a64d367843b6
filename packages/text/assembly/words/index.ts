// Splits ASCII text as `scanWords` does, and finds the tokens' ids in a cache.
import { ENDS, IDS, MISSES, SLOT_BITS, SLOTS, STARTS, TEXT } from "./memory";

const LONGEST_KEY = 12;

function within(bytes: v128, first: i8, count: i8): v128 {
  return i8x16.lt_u(i8x16.sub(bytes, i8x16.splat(first)), i8x16.splat(count));
}

function equal(bytes: v128, byte: i8): v128 {
  return i8x16.eq(bytes, i8x16.splat(byte));
}

function digits(bytes: v128): v128 {
  return within(bytes, 0x30, 10);
}

function letters(bytes: v128): v128 {
  return v128.or(within(v128.or(bytes, i8x16.splat(0x20)), 0x61, 26), equal(bytes, 0x5f));
}

/** Letters, digits, an apostrophe within a word, and a point or comma between digits. */
function inWords(at: usize): v128 {
  const before = v128.load(at - 1);
  const bytes = v128.load(at);
  const after = v128.load(at + 1);
  const apostrophes = v128.and(
    equal(bytes, 0x27),
    v128.and(v128.or(letters(before), digits(before)), letters(after)),
  );
  const points = v128.and(
    v128.or(equal(bytes, 0x2c), equal(bytes, 0x2e)),
    v128.and(digits(before), digits(after)),
  );
  return v128.or(v128.or(letters(bytes), digits(bytes)), v128.or(apostrophes, points));
}

/** Writes `base` + the position of each set bit. Four at a time, overshooting, take fewer wrong guesses at the end. */
function listBits(bits: u64, base: i32, to: usize): usize {
  const end = to + 4 * usize(popcnt(bits));
  for (; to < end; to += 16) {
    store<i32>(to, base + i32(ctz(bits)));
    bits &= bits - 1;
    store<i32>(to, base + i32(ctz(bits)), 4);
    bits &= bits - 1;
    store<i32>(to, base + i32(ctz(bits)), 8);
    bits &= bits - 1;
    store<i32>(to, base + i32(ctz(bits)), 12);
    bits &= bits - 1;
  }
  return end;
}

/** Finds the tokens of the text and gives their number, or −1 if it is not ASCII. */
export function split(length: i32): i32 {
  for (let at = 0; at < 80; at += 16) v128.store(TEXT + length + at, i8x16.splat(0));
  let nextStart: usize = STARTS;
  let nextEnd: usize = ENDS;
  let lastInWord: u64 = 0;
  let lastAlone: u64 = 0;
  for (let base = 0; base <= length; base += 64) {
    let inWord: u64 = 0;
    let visible: u64 = 0;
    for (let bit = 0; bit < 64; bit += 16) {
      const bytes = v128.load(TEXT + base + bit);
      if (i8x16.bitmask(bytes) != 0) return -1;
      inWord |= u64(i8x16.bitmask(inWords(TEXT + base + bit))) << bit;
      visible |= u64(i8x16.bitmask(within(bytes, 0x21, 94))) << bit;
    }
    const alone = visible & ~inWord;
    const afterWord = (inWord << 1) | lastInWord;
    nextStart = listBits(alone | (inWord & ~afterWord), base, nextStart);
    nextEnd = listBits((afterWord & ~inWord) | (alone << 1) | lastAlone, base, nextEnd);
    lastInWord = inWord >> 63;
    lastAlone = alone >> 63;
  }
  return i32(nextStart - STARTS) >> 2;
}

function lengthOf(token: i32): i32 {
  return load<i32>(token << 2, ENDS) - load<i32>(token << 2, STARTS);
}

/** A word that is too long gets a thirteenth byte, which no slot's key has. */
function keyOf(token: i32): v128 {
  const positions = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const inside = i8x16.lt_s(positions, i8x16.splat(i8(min(lengthOf(token), LONGEST_KEY + 1))));
  return v128.and(v128.load(load<i32>(token << 2, STARTS), TEXT), inside);
}

function slotOf(key: v128): usize {
  const golden = (u64(0x9e3779b9) << 32) | u64(0x7f4a7c15);
  const hash = (u64(i64x2.extract_lane(key, 0)) * golden + u64(i64x2.extract_lane(key, 1))) * golden;
  return usize(hash >> (64 - SLOT_BITS)) << 4;
}

/** Writes the ids of the tokens that the cache has. Lists the others, and gives their number. */
export function lookUp(count: i32): i32 {
  const keyBytes = i32x4(-1, -1, -1, 0);
  // With no branch in this loop, its cache misses overlap. No id is −2.
  for (let token = 0; token < count; token++) {
    const key = keyOf(token);
    const slot = v128.load(slotOf(key), SLOTS);
    const differs = i32(v128.any_true(v128.xor(v128.and(slot, keyBytes), key)));
    store<i32>(token << 2, (i32x4.extract_lane(slot, 3) & (differs - 1)) - 2 * differs, IDS);
  }
  let misses = 0;
  for (let token = 0; token < count; token++)
    if (load<i32>(token << 2, IDS) == -2) store<i32>(misses++ << 2, token, MISSES);
  return misses;
}

/** Caches the ids that the caller has written for the listed tokens. */
export function remember(misses: i32): void {
  for (let miss = 0; miss < misses; miss++) {
    const token = load<i32>(miss << 2, MISSES);
    if (lengthOf(token) > LONGEST_KEY) continue;
    const key = keyOf(token);
    v128.store(slotOf(key), i32x4.replace_lane(key, 3, load<i32>(token << 2, IDS)), SLOTS);
  }
}
