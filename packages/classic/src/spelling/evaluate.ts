import { type Controls, DataError, ProgressMeter, type Source } from "@woodchuck/core";
import { orderedPairs } from "./errors/pair-order";
import type { Misspelling } from "./errors/rule";
import type { CorrectionOptions } from "./options";
import type { Speller } from "./speller";
import { scanSentences } from "./text/scan";
import { keyOf } from "./words";

export interface SuggestionScores {
  /** How often the first suggestion is right, and one of the first five. Case is ignored. */
  readonly accuracy: number;
  readonly topFiveAccuracy: number;
  /** The share of the right words that the speller knows, which bounds the others. */
  readonly coverage: number;
  readonly misspellings: number;
}

/** Scores suggestions for words on their own. */
export async function evaluateSuggestions(
  speller: Speller,
  pairs: Source<Misspelling>,
  controls: Controls = {},
): Promise<SuggestionScores> {
  const meter = new ProgressMeter(controls, "scoring", "words");
  let [misspellings, first, listed, known] = [0, 0, 0, 0];
  for (const { wrong, right } of await orderedPairs(pairs, (word) => speller.knows(word), controls)) {
    const rank = speller.suggest(wrong, { top: 5 }).findIndex(({ word }) => keyOf(word) === keyOf(right));
    misspellings++;
    if (rank === 0) first++;
    if (rank >= 0) listed++;
    if (speller.knows(right)) known++;
    if (meter.advance(1)) await meter.pause();
  }
  if (misspellings === 0) throw new DataError("there are no misspellings to score");
  const [accuracy, topFiveAccuracy, coverage] = [first, listed, known].map((count) => count / misspellings);
  return { accuracy, topFiveAccuracy, coverage, misspellings };
}

/** A text and where it is wrong. All the rest counts as right. */
export interface MarkedText {
  readonly text: string;
  readonly errors: readonly { readonly start: number; readonly end: number; readonly right: string }[];
}

export interface CorrectionScores {
  /** The share of the errors that were mended. Case is ignored. */
  readonly accuracy: number;
  /** The same, for errors that are unknown words, and for those made of known words. */
  readonly nonWordAccuracy: number;
  readonly realWordAccuracy: number;
  /** The share of the right words that were changed. */
  readonly falseAlarmRate: number;
  readonly errors: number;
  readonly realWordErrors: number;
  readonly rightWords: number;
}

/** Scores the correction of running text. */
export async function evaluateCorrections(
  speller: Speller,
  texts: Source<MarkedText>,
  { onProgress, signal, ...options }: CorrectionOptions & Controls = {},
): Promise<CorrectionScores> {
  const meter = new ProgressMeter({ onProgress, signal }, "scoring", "lines");
  const [nonWords, realWords] = [0, 1].map(() => ({ count: 0, mended: 0 }));
  let [rightWords, falseAlarms] = [0, 0];
  for await (const { text, errors } of texts) {
    const changes = new Map(speller.correct(text, options).corrections.map((found) => [found.start, found]));
    const isWrong = new Uint8Array(text.length);
    for (const { start, end, right } of errors) {
      isWrong.fill(1, start, end);
      const isRealWord = text
        .slice(start, end)
        .split(" ")
        .every((word) => speller.knows(word));
      const tally = isRealWord ? realWords : nonWords;
      const change = changes.get(start);
      tally.count++;
      if (change?.end === end && keyOf(change.suggestions[0].word) === keyOf(right)) tally.mended++;
    }
    for (const { start, isWord } of [...scanSentences(text)].flat()) {
      if (!isWord || isWrong[start]) continue;
      rightWords++;
      if (changes.has(start)) falseAlarms++;
    }
    if (meter.advance(1)) await meter.pause();
  }
  const errors = nonWords.count + realWords.count;
  if (errors + rightWords === 0) throw new DataError("there are no words to score");
  const share = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);
  return {
    accuracy: share(nonWords.mended + realWords.mended, errors),
    nonWordAccuracy: share(nonWords.mended, nonWords.count),
    realWordAccuracy: share(realWords.mended, realWords.count),
    falseAlarmRate: share(falseAlarms, rightWords),
    errors,
    realWordErrors: realWords.count,
    rightWords,
  };
}
