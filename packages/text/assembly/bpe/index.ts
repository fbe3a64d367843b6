// Encodes or counts the words of a window of text, through a cache of words.
//
// A word's record is its length, a count, and its bytes. When encoding, the count is of its tokens, which
// follow the bytes. When counting, it is how often the word was seen.

import { GOLDEN, LONGEST_WORD, MERGES, RECORDS, SLOT_BITS, SLOTS, TEXT, TOKENS, WINDOW } from "./memory";
import { mergeWord } from "./merge";
import { wordEnd } from "./split";

export { BYTE_IDS, MERGES, RECORDS, TEXT, TOKENS, WINDOW } from "./memory";
export { ID_BITS, indexMerges } from "./merge";

const COUNT = 4;
const BYTES = 8;

let words = 0;
let recordsEnd = RECORDS;
let tokensEnd = TOKENS;

/** Sixteen bytes, with zeros after the first `length`. */
function chunkAt(at: i32, length: i32): v128 {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return v128.and(v128.load(at), i8x16.gt_s(i8x16.splat(i8(min(length, 16))), places));
}

function hashOf(word: i32, length: i32): i32 {
  let hash = u64(length);
  for (let at = 0; at < length; at += 16) {
    const chunk = inline.always(chunkAt(word + at, length - at));
    hash = (hash ^ i64x2.extract_lane(chunk, 0)) * GOLDEN;
    hash = (rotl<u64>(hash, 32) ^ i64x2.extract_lane(chunk, 1)) * GOLDEN;
  }
  return i32(hash >> (64 - SLOT_BITS));
}

function holds(record: i32, word: i32, length: i32): bool {
  for (let at = 0; at < length; at += 16) {
    const same = i8x16.bitmask(i8x16.eq(v128.load(record + at, BYTES), v128.load(word + at)));
    if (ctz(~same) < min(length - at, 16)) return false;
  }
  return load<i32>(record) === length;
}

function addRecord(slot: i32, word: i32, length: i32): i32 {
  const record = recordsEnd;
  store<i32>(4 * slot, record, SLOTS);
  store<i32>(record, length);
  store<i32>(record, 0, COUNT);
  for (let at = 0; at < length; at += 16) v128.store(record + at, v128.load(word + at), BYTES);
  recordsEnd += BYTES + length;
  words++;
  return record;
}

/** A new word gets a record with a count of 0. */
function recordOf(word: i32, length: i32): i32 {
  let slot = inline.always(hashOf(word, length));
  let record = load<i32>(4 * slot, SLOTS);
  while (record !== 0 && !inline.always(holds(record, word, length))) {
    slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
    record = load<i32>(4 * slot, SLOTS);
  }
  return record !== 0 ? record : addRecord(slot, word, length);
}

/**
 * Takes the words of the `size` bytes at `TEXT`, until one is too long or ends past `limit`, and gives the
 * bytes taken. Their tokens go to `TOKENS`, with only the bits of `mask`.
 */
export function encode(size: i32, limit: i32, mask: i32): i32 {
  let start = TEXT;
  let output = TOKENS;
  while (start < TEXT + size) {
    const end = inline.always(wordEnd(start, TEXT + size));
    const length = end - start;
    if (end > TEXT + limit || length > LONGEST_WORD) break;
    const record = inline.always(recordOf(start, length));
    const tokens = record + BYTES + length;
    if (load<i32>(record, COUNT) === 0) {
      store<i32>(record, mergeWord(start, length, tokens), COUNT);
      recordsEnd += 4 * load<i32>(record, COUNT);
    }
    const bytes = 4 * load<i32>(record, COUNT);
    for (let at = 0; at < bytes; at += 16)
      v128.store(output + at, v128.and(v128.load(tokens + at), i32x4.splat(mask)));
    output += bytes;
    start = end;
  }
  tokensEnd = output;
  return start - TEXT;
}

/** Takes words as `encode` does, and counts each. */
export function count(size: i32, limit: i32): i32 {
  let start = TEXT;
  while (start < TEXT + size) {
    const end = inline.always(wordEnd(start, TEXT + size));
    if (end > TEXT + limit || end - start > LONGEST_WORD) break;
    const record = inline.always(recordOf(start, end - start));
    store<i32>(record, load<i32>(record, COUNT) + 1, COUNT);
    start = end;
  }
  return start - TEXT;
}

export function tokenCount(): i32 {
  return (tokensEnd - TOKENS) >> 2;
}

export function recordBytes(): i32 {
  return recordsEnd - RECORDS;
}

/** Whether the cache might not hold another window. A byte of text makes at most 13 bytes of records. */
export function isFull(): bool {
  return words > 1 << (SLOT_BITS - 1) || recordsEnd + 16 * WINDOW > MERGES;
}

export function forget(): void {
  memory.fill(SLOTS, 0, RECORDS - SLOTS);
  words = 0;
  recordsEnd = RECORDS;
}
