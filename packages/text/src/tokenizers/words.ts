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
    spans.push(at);
    at = kind <= MARK ? endOfWord(bytes, at, end) : endOfSymbol(bytes, at, end);
    spans.push(at < end ? at : end);
  }
};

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
