import { encodeUtf8 } from "@woodchuck/core";
import { Alignment } from "../normalization/alignment";
import { DIGITS_TOKEN, EMAIL_TOKEN } from "../normalization/classes";
import { findAddresses } from "../patterns/emails";
import { execAll } from "../patterns/pattern";
import type { Scanner } from "../tokenizers/scanner";

// Five digits or more, also in the groups that people write card and telephone numbers in.
const DIGITS = /\p{Nd}(?:[\p{Zs}\p{Pd}\u2212\u30fc\t./()（）．]{0,3}\p{Nd}){4,200}/gu;
// Matches wherever `DIGITS` does, and is much faster. Its ranges hold all digits, and the surrogates.
const MAYBE_DIGITS =
  /[\d\u0660-\u1fff\ua620-\uabff\ud800-\uffff](?:[^\da-z]{0,3}[\d\u0660-\u1fff\ua620-\uabff\ud800-\uffff]){4}/;

/** Replaces e-mail addresses and long runs of digits with class tokens. */
export const redact = (text: string): string => redactAligned(text);

/** Redacts, and appends to `alignments` one for each pass over the text. */
export function redactAligned(text: string, alignments?: Alignment[]): string {
  text = replace(text, findAddresses(text), EMAIL_TOKEN, alignments);
  if (!MAYBE_DIGITS.test(text)) return text;
  const runs = execAll(DIGITS, text).map(({ index, 0: run }) => ({ start: index, end: index + run.length }));
  return replace(text, runs, DIGITS_TOKEN, alignments);
}

function replace(
  text: string,
  spans: readonly { start: number; end: number }[],
  token: string,
  alignments?: Alignment[],
): string {
  if (spans.length === 0) return text;
  const alignment = alignments && new Alignment();
  if (alignment) alignments.push(alignment);
  let replaced = "";
  let copied = 0;
  for (const { start, end } of spans) {
    alignment?.replace(start, end, token.length + 2);
    replaced += `${text.slice(copied, start)} ${token} `;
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
