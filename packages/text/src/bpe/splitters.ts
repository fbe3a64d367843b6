import { codePointAt, widthOf } from "../tokenizers/characters";
import type { BpeSettings } from "./definition";

/**
 * Gives the end of the word that starts at `start` in UTF-8 `bytes`. No merge crosses the end of a word.
 * Each splitter does by hand what a regular expression defines, in linear time and without strings.
 */
export type Splitter = (bytes: Uint8Array, start: number, end: number) => number;

// A character is one of the first four, and also one of the last two unless it is white space.
const LETTER = 1;
const NUMBER = 2;
const SPACE = 4;
const OTHER = 8;
const WORD = 16;
const NON_WORD = 32;

const BLANK = 0x20;
const APOSTROPHE = 0x27;

// Filled as characters are met, from the runtime's own Unicode data.
const classes = /* @__PURE__ */ new Uint8Array(0x200000);

function classify(codePoint: number): number {
  const character = String.fromCodePoint(Math.min(codePoint, 0x10ffff));
  if (/\p{White_Space}/u.test(character)) return (classes[codePoint] = SPACE);
  const kind = /\p{L}/u.test(character) ? LETTER : /\p{N}/u.test(character) ? NUMBER : OTHER;
  const inWord = /[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]/u.test(character);
  return (classes[codePoint] = kind | (inWord ? WORD : NON_WORD));
}

export const classOf = (codePoint: number) => classes[codePoint] || classify(codePoint);

function classAt(bytes: Uint8Array, at: number): number {
  return classOf(bytes[at] < 0x80 ? bytes[at] : codePointAt(bytes, at));
}

export const isSpaceAt = (bytes: Uint8Array, at: number) => classAt(bytes, at) === SPACE;

/** The start of the character that ends at `end`. */
export function characterBefore(bytes: Uint8Array, end: number): number {
  do end--;
  while ((bytes[end] & 0xc0) === 0x80);
  return end;
}

/** The end of a run of characters of the `wanted` classes. */
function runEnd(bytes: Uint8Array, at: number, end: number, wanted: number): number {
  while (at < end) {
    const byte = bytes[at];
    if (byte < 0x80 && (classes[byte] & wanted) !== 0) at++;
    else if ((classAt(bytes, at) & wanted) !== 0) at += widthOf(byte);
    else return at;
  }
  return end;
}

/** `\s+(?!\S)|\s+`: white space, less a last character that can lead the next word. */
function spaceEnd(bytes: Uint8Array, start: number, end: number): number {
  const stop = runEnd(bytes, start, end, SPACE);
  const last = characterBefore(bytes, stop);
  return stop < end && last > start ? last : stop;
}

/** The length of the `'s`, `'t`, `'m`, `'d`, `'re`, `'ve` or `'ll` at `start`, or 0. */
function contractionLength(bytes: Uint8Array, start: number, end: number, anyCase: boolean): number {
  const fold = anyCase ? 0x20 : 0;
  const first = start + 1 < end ? String.fromCharCode(bytes[start + 1] | fold) : "";
  if (first === "s" || first === "t" || first === "m" || first === "d") return 2;
  if (start + 2 >= end) return 0;
  // The long s, U+017F, folds to s.
  if (anyCase && codePointAt(bytes, start + 1) === 0x17f) return 3;
  const second = String.fromCharCode(bytes[start + 2] | fold);
  return (second === "e" ? first === "r" || first === "v" : second === "l" && first === "l") ? 3 : 0;
}

/** `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+` */
const gpt2: Splitter = (bytes, start, end) => {
  const contraction = bytes[start] === APOSTROPHE ? contractionLength(bytes, start, end, false) : 0;
  if (contraction > 0) return start + contraction;
  const first = bytes[start] === BLANK && start + 1 < end ? start + 1 : start;
  const kind = classAt(bytes, first) & (LETTER | NUMBER | OTHER);
  return kind === 0 ? spaceEnd(bytes, start, end) : runEnd(bytes, first, end, kind);
};

export const LLAMA3_PATTERN =
  "(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\\r\\n\\p{L}\\p{N}]?\\p{L}+|\\p{N}{1,3}| ?[^\\s\\p{L}\\p{N}]+[\\r\\n]*|\\s*[\\r\\n]+|\\s+(?!\\S)|\\s+";

const isLineEnd = (byte: number) => byte === 0x0a || byte === 0x0d;

/** `LLAMA3_PATTERN`, an alternative at a time. */
const llama3: Splitter = (bytes, start, end) => {
  const contraction = bytes[start] === APOSTROPHE ? contractionLength(bytes, start, end, true) : 0;
  if (contraction > 0) return start + contraction;

  const kind = classAt(bytes, start);
  let at = start + widthOf(bytes[start]);
  const nextKind = at < end ? classAt(bytes, at) : 0;
  if (kind & LETTER || (nextKind & LETTER && !(kind & NUMBER) && !isLineEnd(bytes[start])))
    return runEnd(bytes, at, end, LETTER);

  if (kind & NUMBER) {
    for (let count = 1; count < 3 && at < end && classAt(bytes, at) & NUMBER; count++)
      at += widthOf(bytes[at]);
    return at;
  }
  if (kind & OTHER || (bytes[start] === BLANK && nextKind & OTHER)) {
    at = runEnd(bytes, at, end, OTHER);
    while (at < end && isLineEnd(bytes[at])) at++;
    return at;
  }
  for (at = runEnd(bytes, start, end, SPACE); at > start; at--) if (isLineEnd(bytes[at - 1])) return at;
  return spaceEnd(bytes, start, end);
};

/** `\S+|\s+` */
const whitespace: Splitter = (bytes, start, end) =>
  runEnd(bytes, start, end, isSpaceAt(bytes, start) ? SPACE : WORD | NON_WORD);

/** `\w+|[^\w\s]+|\s+`, where `\w` knows Unicode. */
const punctuation: Splitter = (bytes, start, end) =>
  runEnd(bytes, start, end, classAt(bytes, start) & (WORD | NON_WORD | SPACE));

const none: Splitter = (_bytes, _start, end) => end;

type SplitName = BpeSettings["split"];

export const splitters: Record<SplitName, Splitter> = { gpt2, llama3, whitespace, punctuation, none };

/** Whether white space only separates words, and gets no tokens. */
export const dropsSpace = (split: SplitName) => split === "whitespace" || split === "punctuation";
