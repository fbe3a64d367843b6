import type { IntList } from "@woodchuck/core";
import {
  ASCII_CLASSES,
  classAt,
  codePointAt,
  DIGIT,
  INVISIBLE,
  LETTER,
  MARK,
  REGIONAL,
  SINGLE,
  SPACE,
  widthOf,
} from "./characters";
import type { Scanner } from "./scanner";

const APOSTROPHE = 0x27;
const CURLY_APOSTROPHE = 0x2019;
const COMMA = 0x2c;
const FULL_STOP = 0x2e;
const ZERO_WIDTH_JOINER = 0x200d;

// What a byte does, where that does not depend on its neighbours.
const BLANK = 0;
const IN_WORD = 1;
const ALONE = 2;
const HARD = 3;
const ROLES = ASCII_CLASSES.map((kind, byte) => {
  if (kind === 0 || byte === APOSTROPHE || byte === COMMA || byte === FULL_STOP) return HARD;
  return kind <= MARK ? IN_WORD : kind === SINGLE ? ALONE : BLANK;
});
const LONGEST_RUN = 4096;

/**
 * Words, numbers, and each other visible character on its own. An apostrophe between letters stays
 * in its word (`isn't`), and a point or comma between digits in its number (`1,024.5`).
 */
export const scanWords: Scanner = (bytes, start, end, spans) => {
  for (let at = start; at < end;) {
    const kind = ASCII_CLASSES[bytes[at]] || classAt(bytes, at);
    if (kind === SPACE || kind === INVISIBLE) {
      at += widthOf(bytes[at]);
      continue;
    }
    if (ROLES[bytes[at]] !== HARD) at = scanPlainAscii(bytes, at, end, spans);
    if (at === end) break;
    const next = ASCII_CLASSES[bytes[at]] || classAt(bytes, at);
    if (next === SPACE || next === INVISIBLE) continue;
    spans.push(at);
    at = next <= MARK ? endOfWord(bytes, at, end) : endOfSymbol(bytes, at, end);
    spans.push(at < end ? at : end);
  }
};

/**
 * Takes tokens up to the first that may need more thought, and gives the place to go on from. It finds
 * their edges in bit masks of 32 bytes, because a processor guesses a branch at each word's end wrong.
 */
function scanPlainAscii(bytes: Uint8Array, at: number, end: number, spans: IntList): number {
  // Locals, because a bundler turns a module's constants into variables.
  const roles = ROLES;
  const hard = HARD;
  let stop = Math.min(end, at + LONGEST_RUN);
  let nextStart = spans.length;
  let nextEnd = nextStart + 1;
  const items = spans.resize(nextStart + 2 * (stop - at));
  for (let lastInWord = 0, lastAlone = 0; at < stop;) {
    let width = Math.min(32, stop - at);
    let inWord = 0;
    let alone = 0;
    for (let bit = 0; bit < width; bit++) {
      const role = roles[bytes[(at + bit) | 0]];
      if (role === hard) {
        width = bit;
        stop = at + bit;
        break;
      }
      inWord |= (role & 1) << bit;
      alone |= (role >> 1) << bit;
    }
    if (width === 0) break;
    const afterWord = (inWord << 1) | lastInWord;
    const ends = ((afterWord & ~inWord) | (alone << 1) | lastAlone) & (-1 >>> (32 - width));
    nextStart = listBits(alone | (inWord & ~afterWord), at, items, nextStart);
    nextEnd = listBits(ends, at, items, nextEnd);
    lastInWord = inWord >>> 31;
    lastAlone = alone >>> 31;
    at += width;
  }
  // A token that is still open is complete only at the end of the text.
  if (nextEnd < nextStart && at === end) items[nextEnd] = end;
  else if (nextEnd < nextStart) at = items[(nextStart -= 2)];
  spans.length = nextStart;
  return at;
}

/** Writes `base` + the position of each set bit to every other item from `next`, and gives the next free one. */
function listBits(bits: number, base: number, items: Int32Array, next: number): number {
  for (; bits !== 0; bits &= (bits - 1) | 0, next += 2)
    items[next] = base + 31 - Math.clz32(bits & ((0 - bits) | 0));
  return next;
}

function endOfWord(bytes: Uint8Array, at: number, end: number): number {
  let previous = LETTER;
  while (at < end) {
    const kind = ASCII_CLASSES[bytes[at]] || classAt(bytes, at);
    const next = at + widthOf(bytes[at]);
    if (
      kind > MARK &&
      !(kind === SINGLE && next < end && joins(codePointAt(bytes, at), previous, classAt(bytes, next)))
    )
      break;
    previous = kind;
    at = next;
  }
  return at;
}

function joins(codePoint: number, before: number, after: number): boolean {
  if (codePoint === APOSTROPHE || codePoint === CURLY_APOSTROPHE) return after === LETTER;
  return (codePoint === FULL_STOP || codePoint === COMMA) && before === DIGIT && after === DIGIT;
}

/** One character with its marks. Emoji that are joined, or that pair into a flag, stay together. */
export function endOfSymbol(bytes: Uint8Array, at: number, end: number): number {
  let joinable = classAt(bytes, at) === REGIONAL ? REGIONAL : MARK;
  for (at += widthOf(bytes[at]); at < end; at += widthOf(bytes[at])) {
    const kind = classAt(bytes, at);
    if (kind !== MARK && kind !== joinable) break;
    joinable = codePointAt(bytes, at) === ZERO_WIDTH_JOINER ? SINGLE : MARK;
  }
  return at;
}
