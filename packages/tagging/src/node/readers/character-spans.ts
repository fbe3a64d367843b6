import { DataError, quote, type TaggedSentence } from "@woodchuck/core";
import { type Span, tagsOf } from "../../spans/schemes";
import { atomsOf } from "../../splitting/atoms";
import type { TextSplitter } from "../../splitting/splitter";
import type { CharacterSpan, LabelledText } from "./labelled-text";
import type { Reports } from "./reports";

interface Word {
  start: number;
  end: number;
}

const ASTRAL = /[\ud800-\udbff]/;
const IN_WORD = /^[\p{L}\p{N}]{2}$/u;

/** Turns a text with character spans into sentences with IOB2 tags. */
export function tagSpans(
  labelled: LabelledText,
  splitter: TextSplitter,
  reports: Reports,
  where: string,
): TaggedSentence[] {
  const { text, spans, tokens } = inStringUnits(labelled);
  const place = ({ start, end }: Word) => `${where}, ${quote(text.slice(start, end))}`;
  const marked = spans.flatMap((span) => {
    if (!(span.start >= 0 && span.start <= span.end && span.end <= text.length))
      throw new DataError(`${where}: a span of type ${quote(span.type)} does not lie within the text`);
    const covered = text.slice(span.start, span.end);
    if (span.text !== undefined && !sameText(span.text, covered))
      reports.add("spans whose offsets do not give their text", `${place(span)} for ${quote(span.text)}`);
    const [start, end] = [span.end - covered.trimStart().length, span.start + covered.trimEnd().length];
    if (start >= end) reports.add("empty spans are left out", where);
    return start < end ? [{ ...span, start, end }] : [];
  });

  const sentences = splitter.split(text);
  const found = tokens
    ? tokens.filter(({ start, end }) => text.slice(start, end).trim() !== "")
    : sentences.flatMap(({ offsets }) => offsets.map(([start, end]) => ({ start, end })));
  const words = tokens
    ? found
    : cutAtEdges(text, found, marked, (word) =>
        reports.add("tokens were cut in two where a span ends at punctuation", place(word)),
      );

  // Of spans that overlap, the longest stays.
  const taken = new Uint8Array(words.length);
  const kept: Span[] = [];
  for (const span of marked.sort((a, b) => b.end - b.start - (a.end - a.start))) {
    const [start, end] = [
      firstWhere(words, (word) => word.end > span.start),
      firstWhere(words, (word) => word.start >= span.end),
    ];
    if (start >= end || taken.subarray(start, end).includes(1)) {
      reports.add("spans that overlap a longer one are left out", place(span));
      continue;
    }
    const whole = { start: words[start].start, end: words[end - 1].end };
    if (whole.start < span.start || whole.end > span.end)
      reports.add(
        "spans that cut a token were widened",
        `${place(span)} to ${quote(text.slice(whole.start, whole.end))}`,
      );
    taken.fill(1, start, end);
    kept.push({ type: span.type, start, end });
  }
  const tags = tagsOf(
    kept.sort((a, b) => a.start - b.start),
    words.length,
    "iob2",
  );

  // A sentence never ends inside a span.
  const starts = sentences.map(({ offsets }) => firstWhere(words, (word) => word.start >= offsets[0][0]));
  const breaks = [...new Set([0, ...starts])].filter((at) => at < words.length && !tags[at].startsWith("I"));
  return breaks.map((first, index) => {
    const own = words.slice(first, breaks.at(index + 1));
    return {
      words: own.map(({ start, end }) => text.slice(start, end)),
      tags: tags.slice(first, first + own.length),
      text: text.slice(own[0].start, own[own.length - 1].end),
    };
  });
}

/** Label Studio writes a line end within a span's text as backslash and n. */
const sameText = (a: string, b: string) => a.replace(/\\n|\s/g, "") === b.replace(/\\n|\s/g, "");

/**
 * Python counts an emoji as one character and JavaScript as two, and labelling tools have done both. Offsets are
 * taken as code points, unless they fit the text better as they are.
 */
function inStringUnits(labelled: LabelledText): LabelledText {
  const { text, spans, tokens } = labelled;
  if (!ASTRAL.test(text)) return labelled;
  const places = [0];
  for (const character of text) places.push(places[places.length - 1] + character.length);
  const moved = (span: CharacterSpan) => ({
    ...span,
    start: places[span.start] ?? NaN,
    end: places[span.end] ?? NaN,
  });
  const faultsOf = ({ start, end, text: expected }: CharacterSpan) => {
    if (!(end <= text.length)) return 4;
    const covered = text.slice(start, end);
    if (expected !== undefined) return sameText(covered, expected) ? 0 : 4;
    const cutsWord = [start, end].filter(
      (at) => at > 0 && (IN_WORD.test(text.slice(at - 1, at + 1)) || ASTRAL.test(text[at - 1])),
    );
    return cutsWord.length + Number(covered.trim() !== covered);
  };
  const faults = (list: readonly CharacterSpan[]) => list.reduce((sum, span) => sum + faultsOf(span), 0);
  const converted = (list: readonly CharacterSpan[]) =>
    faults(list) < faults(list.map(moved)) ? list : list.map(moved);
  return { text, spans: converted(spans), tokens: tokens && converted(tokens) };
}

/** Cuts a word where a span starts or ends in it, unless that is within its letters or digits. */
function cutAtEdges(
  text: string,
  words: readonly Word[],
  spans: readonly Word[],
  onCut: (word: Word) => void,
): Word[] {
  const edges = new Set(spans.flatMap(({ start, end }) => [start, end]));
  return words.flatMap((word) => {
    let cut = false;
    for (let at = word.start + 1; at < word.end; at++) cut ||= edges.has(at);
    if (!cut) return [word];
    const starts = atomsOf(text.slice(word.start, word.end))
      .map(({ start }) => word.start + start)
      .filter((start) => start === word.start || edges.has(start));
    if (starts.length > 1) onCut(word);
    return starts.map((start, at) => ({ start, end: starts.at(at + 1) ?? word.end }));
  });
}

/** Binary search for the first word that passes a test which all later ones pass too. */
function firstWhere(words: readonly Word[], passes: (word: Word) => boolean): number {
  let [low, high] = [0, words.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(words[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
