// GPT-2's rule for words, as in `src/bpe/splitters.ts`, which also supplies the classes of characters.

import { CLASSES } from "./memory";

declare function classOf(codePoint: u32): u32;

const LETTER = 1;
const NUMBER = 2;
const SPACE = 4;
const OTHER = 8;

const BLANK = 0x20;
const APOSTROPHE = 0x27;

function widthAt(at: i32): i32 {
  return max(1, clz(~(i32(load<u8>(at)) << 24)));
}

function classAt(at: i32): i32 {
  let codePoint: u32 = load<u8>(at);
  if (codePoint >= 0x80) {
    const width = min(widthAt(at), 4);
    codePoint &= 0x7f >> width;
    for (let next = 1; next < width; next++) codePoint = (codePoint << 6) | (load<u8>(at + next) & 0x3f);
  }
  if (load<u8>(codePoint, CLASSES) === 0) store<u8>(codePoint, classOf(codePoint), CLASSES);
  return load<u8>(codePoint, CLASSES) & (LETTER | NUMBER | SPACE | OTHER);
}

function contractionLength(start: i32, end: i32): i32 {
  const first = start + 1 < end ? load<u8>(start, 1) : 0;
  if (first === 0x73 || first === 0x74 || first === 0x6d || first === 0x64) return 2; // s t m d
  const both = start + 2 < end ? load<u16>(start, 1) : 0;
  return both === 0x6572 || both === 0x6576 || both === 0x6c6c ? 3 : 0; // re ve ll
}

function anyWordEnd(start: i32, end: i32): i32 {
  const contraction = load<u8>(start) === APOSTROPHE ? contractionLength(start, end) : 0;
  if (contraction > 0) return start + contraction;
  let last = load<u8>(start) === BLANK && start + 1 < end ? start + 1 : start;
  const kind = inline.always(classAt(last));
  let at = last + widthAt(last);
  for (; at < end && inline.always(classAt(at)) === kind; at += widthAt(at)) last = at;
  // The last character of white space is left to lead the next word.
  return kind === SPACE && at < end && last > start ? last : min(at, end);
}

/** Most words are a few ASCII letters, with or without a space before them, and one vector measures those. */
export function wordEnd(start: i32, end: i32): i32 {
  const first = start + i32(load<u8>(start) === BLANK);
  const folded = v128.or(v128.load(first), i8x16.splat(0x20));
  const isLetter = v128.and(i8x16.gt_s(folded, i8x16.splat(0x60)), i8x16.gt_s(i8x16.splat(0x7b), folded));
  const letters = ctz(~i8x16.bitmask(isLetter));
  const stop = first + letters;
  return letters > 0 && letters < 16 && stop <= end && load<i8>(stop) >= 0 ? stop : anyWordEnd(start, end);
}
