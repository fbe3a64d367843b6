import { splitSentences } from "@woodchuck/text";
import { casingOf, keyOf, MAX_WORD_LENGTH } from "../words";

/** A word, or something between words that serves only as their context. */
export interface Piece {
  /** What a language model sees. */
  readonly key: string;
  readonly text: string;
  readonly start: number;
  readonly isWord: boolean;
}

const LETTERS = String.raw`\p{L}[\p{L}\p{M}\u00ad\u200c\u200d]*`;
const CHUNK = /`[^`]*`|\S+/g;
/** In a row of a Markdown table, bars part the words as spaces do. */
const ROW_CHUNK = /`[^`]*`|[^\s|]+|\|/g;
/** What may touch a word without making it code: an HTML tag, a link's target or a footnote's number. */
const MARKUP =
  /(`[^`]*`)|<code>.{0,500}?<\/code>|(?:<\/|(?<!\w)<|<(?=br|su[bp]))[a-z][a-z\d]*(?:\s[^<>]{0,500})?\/?>|(?<=\])\([^()]{0,500}\)|\[\^?\d+\](?![\w.]\w)/gi;
/** Marks of emphasis are no part of a word's context. */
const PART = /* @__PURE__ */ new RegExp(`(${LETTERS}(?:['’]${LETTERS})*)|[^\\s*_]`, "gu");
/** Signs of a number, an address, a path, a flag, a call, markup or cells of a table. Underscores around a word are emphasis. */
const NOT_PROSE = /[\p{N}@/\\=<>{}#$%&^~|+`]|\p{L}(?:[.:_]|::|__|"?[,;]"?)\p{L}|\p{L}[([]|^(?:--?|\.)\p{L}/u;
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const LONGEST_CHUNK = 4 * MAX_WORD_LENGTH;

/** Cuts a text into sentences of pieces. A line's end also ends a sentence. */
export function* scanSentences(text: string): Generator<Piece[]> {
  const pieces = scanPieces(text);
  let next = pieces.next();
  for (const { end } of splitSentences(text, { lines: true })) {
    const sentence: Piece[] = [];
    for (; !next.done && next.value.start < end; next = pieces.next()) sentence.push(next.value);
    if (sentence.length > 0) yield sentence;
  }
}

function* scanPieces(text: string): Generator<Piece> {
  for (const { 0: line, index: lineStart } of text.matchAll(/.+/g)) {
    const prose = /[<[]/.test(line)
      ? line.replace(MARKUP, (markup, code?: string) => code ?? " ".repeat(markup.length))
      : line;
    for (const { 0: chunk, index } of prose.matchAll(/^\s*\|/.test(line) ? ROW_CHUNK : CHUNK)) {
      const start = lineStart + index;
      if (chunk.length <= MAX_WORD_LENGTH && /^[A-Za-z][a-z]*$/.test(chunk))
        yield { key: chunk.toLowerCase(), text: chunk, start, isWord: true };
      else if (chunk === "|") yield { key: ",", text: chunk, start, isWord: false };
      else if (chunk.length > LONGEST_CHUNK || NOT_PROSE.test(chunk))
        yield { key: /\p{L}/u.test(chunk) ? "_" : "0", text: chunk, start, isWord: false };
      else for (const part of chunk.matchAll(PART)) yield pieceOf(part[0], start + part.index, !!part[1]);
    }
  }
}

function pieceOf(text: string, start: number, hasLetters: boolean): Piece {
  if (!hasLetters) return { key: /[“”„«»]/.test(text) ? '"' : text, text, start, isWord: false };
  const key = keyOf(text);
  const isWord = key.length <= MAX_WORD_LENGTH && casingOf(text) !== "mixed" && !UNSPACED.test(text);
  return { key: isWord ? key : "_", text, start, isWord };
}
