import type { Token } from "../tokenizers/tokenize";
import type { Lexicon } from "./lexicon";
import { endsSentence, isPlainEnd, startsAt } from "./rules";

export type Sentence = Token;

// These end a sentence with no space after them.
const WIDE_STOPS = "。｡！？";
const LATIN_STOPS = ".!?…‼‽⁇⁈⁉";
// Armenian, Arabic, Urdu, Devanagari, Burmese, Ethiopic, Khmer and East Asian marks.
const OTHER_STOPS = `։؟۔।॥။።፧។．${WIDE_STOPS}`;
const STOPS = LATIN_STOPS + OTHER_STOPS;

// Two classes, as V8 scans ten times slower for one that has over 16 ranges.
const STOP_OR_LINE_END = /* @__PURE__ */ new RegExp(`[${LATIN_STOPS}\\n\\r\\u2029]|[${OTHER_STOPS}]`, "g");
const MORE_STOPS = /* @__PURE__ */ new RegExp(`[${STOPS}]*(?: [.!?]{1,8}(?![\\w.])){0,64}`, "y");
// Any quotation mark closes before a space, since „German“ and »Danish« use English's opening ones.
// French leaves a space before its own. A footnote mark or a smiley stays with its sentence too.
const CLOSERS =
  /(?:[\p{Pe}\p{Pi}\p{Pf}"'*_]|\p{Zs}»(?!\p{L})|\[\d{1,3}\]| ?(?:[:;]-?[()DP](?!\p{L})|[\p{Emoji_Presentation}❤☺]|\ufe0f|\u200d)){0,16}/uy;
const WIDE_CLOSERS = /[\p{Pe}\p{Pf}]{0,16}/uy;
const JAPANESE_QUOTATIVE = /と|って/y;
const SPACES = /\s*/y;
const PARAGRAPH_BREAK = /\n[^\n]*\n|\r[^\r]*\r|\u2029/;
const BULLET = /(?:[-*•‣◦]|\d{1,2}[.)])[ \t]/y;

/** The end of what a sticky expression that may be empty matches. */
function skip(regex: RegExp, text: string, at: number): number {
  startsAt(regex, text, at);
  return regex.lastIndex;
}

/** Splits text at the candidates that the rules accept, and at blank lines. With `lines`, at every line end. */
export function scanSentences(text: string, lexicon: Lexicon, lines: boolean): Sentence[] {
  const sentences: Sentence[] = [];
  let sentence = skip(SPACES, text, 0);
  const finish = (end: number, next: number) => {
    const content = text.slice(sentence, end).trimEnd();
    if (content !== "") sentences.push({ text: content, start: sentence, end: sentence + content.length });
    sentence = next;
  };

  for (let at = sentence; startsAt(STOP_OR_LINE_END, text, at);) {
    const start = STOP_OR_LINE_END.lastIndex - 1;
    // At the very end there is nothing to decide.
    if (start === text.length - 1) break;
    if (isPlainEnd(text, start, lexicon)) {
      finish(start + 1, (at = start + 2));
      continue;
    }
    if (!STOPS.includes(text[start])) {
      at = skip(SPACES, text, start);
      if (lines || PARAGRAPH_BREAK.test(text.slice(start, at)) || startsItem(text, sentence, start, at))
        finish(start, at);
      continue;
    }
    const end = skip(MORE_STOPS, text, start + 1);
    const wide = WIDE_STOPS.includes(text[end - 1]);
    const closedEnd = skip(wide ? WIDE_CLOSERS : CLOSERS, text, end);
    const next = skip(SPACES, text, closedEnd);
    const closed = closedEnd > end;
    const ends = wide
      ? !(closed && startsAt(JAPANESE_QUOTATIVE, text, next))
      : next > closedEnd && endsSentence(text, { sentence, start, end, closed, next }, lexicon);
    if (ends) finish(closedEnd, next);
    at = ends ? next : closedEnd;
  }
  finish(text.length, text.length);
  return sentences;
}

/** A bullet starts an item after a colon or another item. Elsewhere wrapping may have put a dash there. */
function startsItem(text: string, sentence: number, lineEnd: number, next: number): boolean {
  return startsAt(BULLET, text, next) && (text[lineEnd - 1] === ":" || startsAt(BULLET, text, sentence));
}
