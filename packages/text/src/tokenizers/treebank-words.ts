import type { IntList } from "@woodchuck/core";
import { classAt, MARK, widthOf } from "./characters";

const APOSTROPHE = 0x27;
/** Setting this bit puts an ASCII letter in lower case. */
const LOWER_CASE = 0x20;

const SHORT_CLITICS = ["'s", "'S", "'m", "'M", "'d", "'D", "'"];
const LONG_CLITICS = ["n't", "N'T", "'ll", "'LL", "'re", "'RE", "'ve", "'VE"];

/** Two words written as one, in any case, with the length of the first. */
const FUSED: readonly (readonly [word: string, cut: number])[] = [
  ["cannot", 3],
  ["gimme", 3],
  ["gonna", 3],
  ["gotta", 3],
  ["lemme", 3],
  ["wanna", 3],
  ["d'ye", 1],
  ["more'n", 4],
];
const ELIDED_IT = ["'tis", "'twas"];

/**
 * Appends the tokens of a stretch with no spaces or punctuation tokens in it. The script cuts off a
 * closing apostrophe early where it has a space after it by then (`spaced`), which can bare a clitic.
 */
export function addWord(
  bytes: Uint8Array,
  start: number,
  end: number,
  spaced: boolean,
  spans: IntList,
): void {
  let at = start;
  while (at < end && bytes[at] !== APOSTROPHE && !mayBeFused(bytes, at, end)) at++;
  if (at === end) return add(start, end, spans);

  const quote = spaced && bytes[end - 1] === APOSTROPHE ? end - 1 : end;
  const short = cliticStart(bytes, start, quote, SHORT_CLITICS);
  const long = cliticStart(bytes, start, short, LONG_CLITICS);
  addFused(bytes, start, long, spans);
  add(long, short, spans);
  add(short, quote, spans);
  add(quote, end, spans);
}

function add(start: number, end: number, spans: IntList): void {
  if (start === end) return;
  spans.push(start);
  spans.push(end);
}

/** A quick test that clears nearly every word: a fused one has nn, mm or tt as its third and fourth letters. */
export function mayBeFused(bytes: Uint8Array, start: number, end: number): boolean {
  const third = bytes[start + 2] | LOWER_CASE;
  if (third !== (bytes[start + 3] | LOWER_CASE)) return false;
  return end - start >= 5 && (third === 0x6e || third === 0x6d || third === 0x74);
}

/** Where one of `clitics` starts at the end of a word, or `end`. */
function cliticStart(bytes: Uint8Array, start: number, end: number, clitics: readonly string[]): number {
  for (const clitic of clitics) {
    const at = end - clitic.length;
    let matched = 0;
    while (matched < clitic.length && bytes[at + matched] === clitic.charCodeAt(matched)) matched++;
    if (matched === clitic.length && at > start && bytes[at - 1] !== APOSTROPHE) return at;
  }
  return end;
}

/** Appends a word, with any fused forms in it cut out and in two: `gon` `na`, `'t` `is`. */
function addFused(bytes: Uint8Array, start: number, end: number, spans: IntList): void {
  let rest = start;
  let inWord = false;
  for (let at = start; at + 4 <= end;) {
    const form = inWord && at > rest ? undefined : fusedAt(bytes, at, end, at === rest);
    if (form) {
      add(rest, at, spans);
      add(at, at + form[1], spans);
      add(at + form[1], at + form[0].length, spans);
      rest = at += form[0].length;
    } else {
      inWord = classAt(bytes, at) <= MARK;
      at += widthOf(bytes[at]);
    }
  }
  add(rest, end, spans);
}

function fusedAt(bytes: Uint8Array, at: number, end: number, startsToken: boolean) {
  if (bytes[at] === APOSTROPHE) {
    const word = startsToken && ELIDED_IT.find((elided) => isWordAt(bytes, at, end, elided));
    return word ? ([word, 2] as const) : undefined;
  }
  for (const form of FUSED) {
    // The script leaves `wanna-be` whole.
    if (isWordAt(bytes, at, end, form[0]) && (form[0] !== "wanna" || at + form[0].length === end))
      return form;
  }
  return undefined;
}

function isWordAt(bytes: Uint8Array, at: number, end: number, word: string): boolean {
  const after = at + word.length;
  if (after > end) return false;
  for (let index = 0; index < word.length; index++) {
    const byte = bytes[at + index];
    if ((byte > 0x40 ? byte | LOWER_CASE : byte) !== word.charCodeAt(index)) return false;
  }
  return after === end || classAt(bytes, after) > MARK;
}
