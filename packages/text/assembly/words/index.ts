// Splits ASCII text as `scanWords` does, and finds the tokens' ids in a cache.
import { ENDS, IDS, LONGEST_KEY, MASK, MISSES, SLOT_BITS, SLOTS, STARTS, TEXT } from "./memory";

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

/** A word that is too long gets a thirteenth byte, which no slot's key has. */
function keyLength(token: i32): i32 {
  return min(load<i32>(token << 2, ENDS) - load<i32>(token << 2, STARTS), LONGEST_KEY + 1);
}

/** Eight bytes of a token's key. Engines build a vector constant anew at each use, so integers are faster here. */
function keyPart(token: i32, from: i32): u64 {
  const mask = load<u64>(LONGEST_KEY + 1 + from - keyLength(token), MASK);
  return load<u64>(load<i32>(token << 2, STARTS) + from, TEXT) & mask;
}

function slotOf(low: u64, high: u64): usize {
  const golden = (u64(0x9e3779b9) << 32) | u64(0x7f4a7c15);
  return usize(((low * golden + high) * golden) >> (64 - SLOT_BITS)) << 4;
}

/** Writes the ids of the tokens that the cache has. Lists the others, and gives their number. */
export function lookUp(count: i32): i32 {
  // Short loops with no branch let the cache misses overlap. `IDS` holds each token's slot until it holds its id.
  for (let token = 0; token < count; token++)
    store<u32>(token << 2, slotOf(keyPart(token, 0), keyPart(token, 8)), IDS);
  for (let token = 0; token < count; token++)
    store<u32>(token << 2, load<u32>(load<u32>(token << 2, IDS), SLOTS + 12), MISSES);
  let misses = 0;
  for (let token = 0; token < count; token++) {
    const slot = load<u32>(token << 2, IDS);
    const difference =
      (load<u64>(slot, SLOTS) ^ keyPart(token, 0)) | (load<u32>(slot, SLOTS + 8) ^ keyPart(token, 8));
    store<i32>(token << 2, load<i32>(token << 2, MISSES), IDS);
    store<i32>(misses << 2, token, MISSES);
    misses += i32(difference != 0);
  }
  return misses;
}

/** Caches the ids that the caller has written for the listed tokens. */
export function remember(misses: i32): void {
  for (let miss = 0; miss < misses; miss++) {
    const token = load<i32>(miss << 2, MISSES);
    if (keyLength(token) > LONGEST_KEY) continue;
    const slot = slotOf(keyPart(token, 0), keyPart(token, 8));
    store<u64>(slot, keyPart(token, 0), SLOTS);
    store<u32>(slot, u32(keyPart(token, 8)), SLOTS + 8);
    store<i32>(slot, load<i32>(token << 2, IDS), SLOTS + 12);
  }
}
