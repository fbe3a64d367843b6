import { encodeUtf8 } from "@woodchuck/core";
import { Alignment } from "../normalization/alignment";
import { DIGITS_TOKEN, EMAIL_TOKEN } from "../normalization/classes";
import type { Scanner } from "../tokenizers/scanner";

// The look-behind starts a match only where a name starts, which keeps the search linear.
const NAME = String.raw`[\p{L}\p{M}\p{N}._%+'’·=-]`;
const DOMAIN_PART = String.raw`[\p{L}\p{M}\p{N}_-]+`;
const EMAIL = new RegExp(`(?<!${NAME})${NAME}+@${DOMAIN_PART}(?:\\.${DOMAIN_PART}){0,8}`, "gu");

// Five digits or more, also in the groups that people write card and telephone numbers in.
const DIGITS = /\p{Nd}(?:[\p{Zs}\p{Pd}./()]{0,3}\p{Nd}){4,200}/gu;

/** Replaces e-mail addresses and long runs of digits with class tokens. */
export const redact = (text: string): string => redactAligned(text);

/** Redacts, and appends to `alignments` one for each pass over the text. */
export function redactAligned(text: string, alignments?: Alignment[]): string {
  if (text.includes("@")) text = replace(text, EMAIL, EMAIL_TOKEN, alignments);
  return replace(text, DIGITS, DIGITS_TOKEN, alignments);
}

function replace(text: string, pattern: RegExp, token: string, alignments?: Alignment[]): string {
  const padded = ` ${token} `;
  if (!alignments) return text.replace(pattern, padded);
  const alignment = new Alignment();
  alignments.push(alignment);
  return text.replace(pattern, (match: string, start: number) => {
    alignment.replace(start, start + match.length, padded.length);
    return padded;
  });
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
