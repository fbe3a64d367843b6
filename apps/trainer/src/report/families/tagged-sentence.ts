import type { Tagging } from "@woodchuck/core";
import { type Span, spansOf } from "@woodchuck/tagging";
import { type Content, markup } from "../page/html";
import { clipped, LONGEST_NAME } from "../page/text";

/** Words on each side of the mistake that a long sentence is cut to. */
const CONTEXT = 25;

/** A span, or a single word's tag. */
export interface Marking extends Span {
  /** Whether the other side has just the same. */
  readonly agreed: boolean;
}

export interface MarkedSentence {
  readonly gold: readonly Marking[];
  readonly predicted: readonly (Marking & { readonly confidence: number })[];
}

const keyOf = ({ start, end, type }: Span) => `${start} ${end} ${type}`;

export function markingsOf(goldTags: readonly string[], tagging: Tagging, hasSpans: boolean): MarkedSentence {
  const { tags, confidences, entities } = tagging;
  const singly = (type: string, at: number) => ({
    type,
    start: at,
    end: at + 1,
    confidence: confidences[at],
  });
  const gold: readonly Span[] = hasSpans ? spansOf(goldTags) : goldTags.map(singly);
  const predicted = hasSpans
    ? entities.map(({ type, firstWord, endWord, confidence }) => ({
        type,
        start: firstWord,
        end: endWord,
        confidence,
      }))
    : tags.map(singly);
  const judged = <Own extends Span>(own: readonly Own[], others: readonly Span[]) => {
    const keys = new Set(others.map(keyOf));
    return own.map((span) => ({ ...span, agreed: keys.has(keyOf(span)) }));
  };
  return { gold: judged(gold, predicted), predicted: judged(predicted, gold) };
}

/** The words around `focus` twice: with the gold markings, and with the model's. */
export function sentencePair(
  words: readonly string[],
  { gold, predicted }: MarkedSentence,
  focus: number,
): Content {
  const [first, last] = [Math.max(0, focus - CONTEXT), Math.min(words.length, focus + CONTEXT)];
  const between = (start: number, end: number) =>
    words
      .slice(Math.max(first, start), Math.min(last, end))
      .map((word) => clipped(word, LONGEST_NAME))
      .join(" ");
  const line = (markings: readonly Marking[]) => {
    let done = first;
    const parts = markings
      .filter(({ start, end }) => end > first && start < last)
      .map(({ start, end, type, agreed }) => {
        const before = between(done, start);
        done = end;
        return markup`${before} <mark class="${!agreed && "wrong"}">${between(start, end)}<small>${clipped(type, LONGEST_NAME)}</small></mark> `;
      });
    return markup`<div dir="auto">${first > 0 && "… "}${parts}${between(done, last)}${last < words.length && " …"}</div>`;
  };
  return markup`<div class="pair"><small>gold</small>${line(gold)}<small>predicted</small>${line(predicted)}</div>`;
}
