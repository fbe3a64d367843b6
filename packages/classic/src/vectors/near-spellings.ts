import { encodeUtf8, type StringTable } from "@woodchuck/core";
import { editDistance } from "@woodchuck/text";

/** A shorter word is two edits from too many others. */
const SHORTEST_FOR_TWO_EDITS = 5;

const isContinuation = (byte: number) => (byte & 0xc0) === 0x80;

/** Finds words by spelling. A scan of two numbers a word is ready far sooner than a trie of the words. */
export class NearSpellings {
  private readonly sketches: Int32Array;

  constructor(private readonly words: StringTable) {
    const { bytes, offsets } = words.toArrays();
    this.sketches = sketch(bytes, offsets);
  }

  /** The words within one or two edits, whatever their case: the nearest, and then the most frequent, first. */
  of(word: string, count: number): string[] {
    const { sketches, words } = this;
    const lower = word.toLowerCase();
    const bytes = encodeUtf8(lower);
    const [length, letters] = sketch(bytes, Int32Array.of(0, bytes.length));
    const maxDistance = length < SHORTEST_FOR_TWO_EDITS ? 1 : 2;
    const found: { spelling: string; distance: number }[] = [];
    for (let id = 0; id < words.size; id++) {
      // An edit changes the length by at most one, and brings in and takes out at most one letter.
      if (Math.abs(sketches[2 * id] - length) > maxDistance) continue;
      const other = sketches[2 * id + 1];
      if (hasMoreBits(letters & ~other, maxDistance) || hasMoreBits(other & ~letters, maxDistance)) continue;
      const spelling = words.at(id);
      const distance = editDistance(lower, spelling.toLowerCase(), {
        maxDistance,
        transpositions: "restricted",
      });
      if (distance <= maxDistance && spelling !== word) found.push({ spelling, distance });
    }
    found.sort((a, b) => a.distance - b.distance);
    return found.slice(0, count).map(({ spelling }) => spelling);
  }
}

/**
 * Each word's length in code points, and then its letters as a set of 32 bits. A letter's bit is the low five of its
 * code point, which a capital shares with its small letter in the basic Latin, Greek and Cyrillic alphabets.
 */
function sketch(bytes: Uint8Array, offsets: Int32Array): Int32Array {
  const sketches = new Int32Array(2 * (offsets.length - 1));
  for (let id = 0; id < offsets.length - 1; id++) {
    for (let at = offsets[id], end = offsets[id + 1]; at < end; at++) {
      if (at + 1 < end && isContinuation(bytes[at + 1])) continue;
      sketches[2 * id]++;
      sketches[2 * id + 1] |= 1 << (bytes[at] & 31);
    }
  }
  return sketches;
}

function hasMoreBits(bits: number, most: number): boolean {
  for (let cleared = 0; cleared < most; cleared++) bits &= bits - 1;
  return bits !== 0;
}
