import { encodeUtf8 } from "@woodchuck/core";
import { Alignment } from "../normalization/alignment";
import { DIGITS_TOKEN, EMAIL_TOKEN } from "../normalization/classes";
import { findAddresses } from "../patterns/emails";
import { execAll } from "../patterns/pattern";
import type { Scanner } from "../tokenizers/scanner";

// Five digits or more, also in the groups that people write card and telephone numbers in.
const DIGITS = /\p{Nd}(?:[\p{Zs}\p{Pd}\u2212\u30fc\t./()（）．]{0,3}\p{Nd}){4,200}/gu;
// The same for 0 to 9 alone is ten times as fast, and serves unless the text has a script with digits of its own.
const ASCII_DIGITS = /\d(?:[\p{Zs}\p{Pd}\u2212\u30fc\t./()（）．]{0,3}\d){4,200}/gu;
const MAY_BE_OTHER_DIGIT = /[\u0660-\u1dff\ua000-\uabff\uff10-\uff19\ud800-\udbff]/;

/** Zero-width spaces, soft hyphens, direction marks and their like. */
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;

interface Span {
  readonly start: number;
  readonly end: number;
}

const findDigits = (text: string): Span[] =>
  execAll(MAY_BE_OTHER_DIGIT.test(text) ? DIGITS : ASCII_DIGITS, text).map(({ index, 0: run }) => ({
    start: index,
    end: index + run.length,
  }));

/** Finds spans in the text as a reader sees it, and gives their places in the text as it is. */
function findVisible(text: string, find: (text: string) => Span[]): Span[] {
  const hidden = execAll(INVISIBLE, text);
  if (hidden.length === 0) return find(text);
  let passed = 0;
  let shift = 0;
  const placeOf = (position: number) => {
    while (passed < hidden.length && hidden[passed].index <= position + shift)
      shift += hidden[passed++][0].length;
    return position + shift;
  };
  return find(text.replace(INVISIBLE, "")).map(({ start, end }) => ({
    start: placeOf(start),
    end: placeOf(end - 1) + 1,
  }));
}

/** Replaces e-mail addresses and long runs of digits with class tokens. */
export const redact = (text: string): string => redactAligned(text);

/** Redacts, and appends to `alignments` one for each pass over the text. */
export function redactAligned(text: string, alignments?: Alignment[]): string {
  text = replace(text, findVisible(text, findAddresses), () => ` ${EMAIL_TOKEN} `, alignments);
  return replace(text, findVisible(text, findDigits), () => ` ${DIGITS_TOKEN} `, alignments);
}

/** Puts what `substitute` gives in the place of all that `redact` would replace. */
export function replacePrivate(text: string, substitute: (found: string) => string): string {
  for (const find of [findAddresses, findDigits]) text = replace(text, findVisible(text, find), substitute);
  return text;
}

function replace(
  text: string,
  spans: readonly Span[],
  substitute: (found: string) => string,
  alignments?: Alignment[],
): string {
  if (spans.length === 0) return text;
  const alignment = alignments && new Alignment();
  if (alignment) alignments.push(alignment);
  let replaced = "";
  let copied = 0;
  for (const { start, end } of spans) {
    const replacement = substitute(text.slice(start, end));
    alignment?.replace(start, end, replacement.length);
    replaced += text.slice(copied, start) + replacement;
    copied = end;
  }
  return replaced + text.slice(copied);
}

const UNDERSCORE = 0x5f;

/** For tokenizers that would cut a class token up or drop it. It runs `scan` on the text between them. */
export function keepingClassTokens(scan: Scanner): Scanner {
  const paddedTokens = [EMAIL_TOKEN, DIGITS_TOKEN].map((token) => encodeUtf8(` ${token} `));
  return (bytes, start, end, spans, spellings) => {
    for (let at = start; at < end; at++) {
      if (bytes[at + 1] !== UNDERSCORE) continue;
      const padded = paddedTokens.find((token) => token.every((byte, index) => bytes[at + index] === byte));
      if (!padded || at + padded.length > end) continue;
      scan(bytes, start, at, spans, spellings);
      start = at + padded.length;
      spans.push(at + 1);
      spans.push(start - 1);
      at = start - 1;
    }
    scan(bytes, start, end, spans, spellings);
  };
}
