import { keyOf, type Lexicon } from "./lexicon";

/** Marks that may end a sentence, with white space after them. */
export interface Candidate {
  /** Where the sentence so far starts. */
  readonly sentence: number;
  /** The marks run from `start` up to `end`. Closing quotes and brackets may follow. */
  readonly start: number;
  readonly end: number;
  readonly closed: boolean;
  /** Where the next word starts. */
  readonly next: number;
}

const NEXT_WORD = /[\p{Ps}\p{Pi}"'¿¡]{0,4}([\p{L}\p{M}]{1,32}|\p{N})(\.?)/uy;
const LAST_WORD = /(?<=([\p{L}\p{N}][\p{L}\p{M}\p{N}.'’]{0,31}))/uy;
const LOWER = /\p{Ll}(?<!\p{sc=Georgian})/uy;
const DIGIT = /\p{N}/uy;
const CONTINUES = /[,;:)\]]/y;
const INITIALS = /^(?:\p{Lu}\p{M}*|(?:\p{L}{1,2}\.)+\p{L})$/u;
const LIST_NUMBER = /^[*(#§\s]*(?:\d{1,3}(?:\.\d{1,2})*|[a-zA-Z]|[IVX]{2,4}|[ivx]{2,4})$/;
const MAX_LIST_NUMBER = 16;
/** Most abbreviations that no list has are no longer than this. */
const SHORT_WORD = 4;

/** Whether a sticky expression matches at a position. */
export function startsAt(regex: RegExp, text: string, at: number): boolean {
  regex.lastIndex = at;
  return regex.test(text);
}

function nextWord(text: string, at: number) {
  NEXT_WORD.lastIndex = at;
  const match = NEXT_WORD.exec(text);
  const word = match?.[1] ?? "";
  return {
    word,
    // A URL has no capital even where it starts a sentence.
    isLower: startsAt(LOWER, word, 0) && !word.startsWith("http"),
    isNumber: startsAt(DIGIT, word, 0),
    isInitial: word.length === 1 && match?.[2] === ".",
  };
}

const isSmall = (code: number) => code >= 0x61 && code <= 0x7a;
const isCapital = (code: number) => code >= 0x41 && code <= 0x5a;

/**
 * A short cut for most periods: one between an ordinary word and a capital, as in "pears. The".
 * The rules below give the same answer, but take several times as long.
 */
export function isPlainEnd(text: string, period: number, lexicon: Lexicon): boolean {
  if (text[period] !== "." || text[period + 1] !== " " || !isCapital(text.charCodeAt(period + 2)))
    return false;
  let start = period;
  while (isSmall(text.charCodeAt(start - 1))) start--;
  const capitalised = isCapital(text.charCodeAt(start - 1));
  if (capitalised) start--;
  if (period - start <= SHORT_WORD || text[start - 1] !== " ") return false;
  const word = text.slice(start, period);
  const key = capitalised ? word.toLowerCase() : word;
  return !lexicon.abbreviations.has(key) && !lexicon.titles.has(key);
}

/** Decides whether a sentence ends at a candidate. */
export function endsSentence(text: string, candidate: Candidate, lexicon: Lexicon): boolean {
  const { start, end, closed } = candidate;
  if (startsAt(CONTINUES, text, candidate.next)) return false;
  const next = nextWord(text, candidate.next);
  // “Why?” she asked.
  if (closed && next.isLower) return false;
  const last = text[end - 1];
  if (last !== "." && last !== "…") return true;
  if (last === "…" || end - start > 1) return !next.isLower && !next.isNumber;
  return periodEndsSentence(text, candidate, next, lexicon);
}

function periodEndsSentence(
  text: string,
  { sentence, start, closed }: Candidate,
  next: ReturnType<typeof nextWord>,
  lexicon: Lexicon,
): boolean {
  if (start - sentence < MAX_LIST_NUMBER && LIST_NUMBER.test(text.slice(sentence, start))) return false;
  LAST_WORD.lastIndex = start;
  const word = (LAST_WORD.exec(text)?.[1] ?? "").slice(sentence - start);
  const key = keyOf(word);
  if (lexicon.titles.has(key) && !closed) return false;
  if (next.isNumber && lexicon.beforeNumbers.has(key)) return false;
  // z. B.
  if (word.length === 1 && next.isInitial && !startsAt(DIGIT, word, 0)) return false;
  const beforeStarter = () => !next.isInitial && lexicon.starters.has(keyOf(next.word));
  if (lexicon.abbreviations.has(key) || INITIALS.test(word))
    return !next.isLower && (closed ? next.word !== "" : beforeStarter());
  if (startsAt(DIGIT, word, 0) && (next.isLower || lexicon.afterOrdinals.has(keyOf(next.word))))
    return next.isLower && startsAt(LOWER, text, sentence);
  if (!next.isLower) return true;
  // A small letter follows: either the abbreviation is unknown, or the writer does without capitals.
  return word.length > SHORT_WORD || startsAt(LOWER, text, sentence) || (word.length > 1 && beforeStarter());
}
