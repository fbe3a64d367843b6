import type { IntList } from "@woodchuck/core";
import { classAt, DIGIT, SPACE, widthOf } from "./characters";
import type { Scanner } from "./scanner";
import { addWord, mayBeFused } from "./treebank-words";

// What a byte may do. Most are part of a word whatever surrounds them.
const ALPHANUMERIC = 0;
const ALONE = 1;
const OPENING_BRACKET = 2;
const CLOSING_BRACKET = 3;
const COMMA = 4;
const FULL_STOP = 5;
const DASH = 6;
const BACKTICK = 7;
const APOSTROPHE = 8;
const DOUBLE_QUOTE = 9;
const BLANK = 10;
const MAYBE_BLANK = 11;
const OTHER = 12;

const ROLES = /* @__PURE__ */ (() => {
  const roles = new Uint8Array(256).map((_, byte) =>
    /\w/.test(String.fromCharCode(byte)) ? ALPHANUMERIC : OTHER,
  );
  const members = ["", ";@#$%&?!", "([{<", ")]}>", ",:", ".", "-", "`", "'", '"', " \t\n\v\f\r"];
  members.forEach((characters, role) => [...characters].forEach((one) => (roles[one.charCodeAt(0)] = role)));
  // The first bytes of white space beyond ASCII.
  for (const byte of [0xc2, 0xe1, 0xe2, 0xe3]) roles[byte] = MAYBE_BLANK;
  return roles;
})();

/**
 * The Penn Treebank's tokens of one sentence. MacIntyre's sed script, and NLTK after it, pad
 * punctuation with spaces in some twenty passes; this finds the same cuts in one.
 */
export const scanTreebank: Scanner = (bytes, start, end, spans, spellings) => {
  const finalStop = finalStopOf(bytes, start, end);
  let wordStart = start;
  /** A quotation mark here opens a quotation. */
  let opensAt = bytes[start] === 0x22 ? start : -1;
  /** Of two commas in a row, the script cuts off only the first. */
  let afterComma = -1;

  for (let at = start; at < end;) {
    if (at === wordStart) wordStart = at = addSimpleWords(bytes, at, end, spans);
    if (at > start && bytes[at - 1] === 0x20) opensAt = at;
    while (at < end && ROLES[bytes[at]] === ALPHANUMERIC) at++;
    if (at === end) break;
    const role = ROLES[bytes[at]];
    if (role === BLANK || (role === MAYBE_BLANK && classAt(bytes, at) === SPACE)) {
      if (at > wordStart) addWord(bytes, wordStart, at, true, spans);
      opensAt = wordStart = at += widthOf(bytes[at]);
      continue;
    }
    const length =
      role === COMMA && at === afterComma && at + 1 < end ? 0 : punctuationLength(bytes, at, end);
    if (length === 0 && at !== finalStop) {
      at++;
      continue;
    }
    const paddedEarly = role === ALONE || role === COMMA || role === FULL_STOP || role === BACKTICK;
    if (at > wordStart) addWord(bytes, wordStart, at, paddedEarly, spans);
    const next = at + (length || 1);
    if (role === DOUBLE_QUOTE || role === APOSTROPHE)
      spellings?.set(spans.length, at === opensAt ? "``" : "''");
    if (role === OPENING_BRACKET || role === BACKTICK || (role === DOUBLE_QUOTE && at === start))
      opensAt = next;
    if (role === COMMA) afterComma = next;
    spans.push(at);
    spans.push(next);
    wordStart = at = next;
  }
  if (end > wordStart) addWord(bytes, wordStart, end, false, spans);
};

/** Appends words of ASCII letters and digits while a space follows each, as it does most. Gives where it stopped. */
function addSimpleWords(bytes: Uint8Array, start: number, end: number, spans: IntList): number {
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (ROLES[byte] === ALPHANUMERIC) continue;
    if (byte !== 0x20 || at === start || mayBeFused(bytes, start, at)) break;
    spans.push(start);
    spans.push(at);
    start = at + 1;
  }
  return start;
}

/** The length of the punctuation token at `at`, or 0 if the byte belongs to a word: `3,000`, `e.g.`, `x-ray`. */
function punctuationLength(bytes: Uint8Array, at: number, end: number): number {
  const byte = bytes[at];
  const doubled = at + 1 < end && bytes[at + 1] === byte;
  switch (ROLES[byte]) {
    case OTHER:
    case MAYBE_BLANK:
      return 0;
    case COMMA:
      return at + 1 < end && classAt(bytes, at + 1) === DIGIT ? 0 : 1;
    case FULL_STOP:
      return doubled && at + 2 < end && bytes[at + 2] === byte ? 3 : 0;
    case DASH:
    case BACKTICK:
    case APOSTROPHE:
      return doubled ? 2 : 0;
    default:
      return 1;
  }
}

/** The offset of the full stop that ends the sentence, before any closing brackets and quotes, or −1. */
function finalStopOf(bytes: Uint8Array, start: number, end: number): number {
  let at = end - 1;
  for (; at > start; at--) {
    const continuesCharacter = (bytes[at] & 0xc0) === 0x80;
    if (!continuesCharacter && classAt(bytes, at) !== SPACE) break;
  }
  for (; at > start; at--) {
    const role = ROLES[bytes[at]];
    if (role !== CLOSING_BRACKET && role !== APOSTROPHE && role !== DOUBLE_QUOTE) break;
  }
  return at > start && ROLES[bytes[at]] === FULL_STOP && ROLES[bytes[at - 1]] !== FULL_STOP ? at : -1;
}
