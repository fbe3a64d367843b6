import { UNKNOWN } from "@woodchuck/core";
import type { Casings } from "./casings";
import type { CountTable } from "./count-table";
import type { Shape, SuffixModel } from "./suffix-model";

/** How many sightings of a word the guess from its spelling is worth. */
const GUESS_COUNT = 0.5;
/** The most of the guess that comes from the word's other casings. */
const CASING_SHARE = 0.65;
/** The capital of a sentence's first word says little, so there its other casings count for more. */
const OPENING_GUESS_COUNT = 3;
const OPENING_CASING_SHARE = 0.9;
/** With this many sightings, the other casings get half of their share. */
const CASING_COUNT = 0.3;

/** What is known of a word. */
export interface Clues {
  /** Its id, and that of its group of casings. Either may be `UNKNOWN`. */
  readonly word: number;
  readonly group: number;
  readonly ending: number;
  readonly shape: Shape;
  readonly opensSentence: boolean;
}

/**
 * The probability of each tag for a word, out of context:
 *
 *     P(t | w) = (count(w, t) + k guess(t | w)) / (count(w) + k)
 *     guess(t | w) = m f(t | other casings of w) + (1 − m) P(t | ending of w)
 *
 * An unknown word has only the guess, and a rare one can still take a tag that it was never seen with.
 */
export class WordModel {
  constructor(
    private readonly wordTags: CountTable,
    private readonly casings: Casings,
    private readonly suffixes: SuffixModel,
  ) {}

  fill(probabilities: Float64Array, { word, group, ending, shape, opensSentence }: Clues): void {
    const { wordTags, casings } = this;
    const opening = opensSentence && shape === "A";
    const seen = word === UNKNOWN ? 0 : wordTags.totals[word];
    const others = group === UNKNOWN ? 0 : casings.tags.totals[group] - seen;
    const guessCount = opening ? OPENING_GUESS_COUNT : GUESS_COUNT;
    const guessShare = guessCount / (seen + guessCount);
    const perOther = (guessShare * (opening ? OPENING_CASING_SHARE : CASING_SHARE)) / (others + CASING_COUNT);

    probabilities.fill(0);
    if (group !== UNKNOWN) {
      // The group's counts include the word's own.
      casings.tags.addRow(group, 1, probabilities);
      if (word !== UNKNOWN) wordTags.addRow(word, -1, probabilities);
      for (let tag = 0; tag < probabilities.length; tag++) probabilities[tag] *= perOther;
    }
    if (word !== UNKNOWN) wordTags.addRow(word, 1 / (seen + guessCount), probabilities);
    this.suffixes.addGuess(ending, guessShare - perOther * others, probabilities);
  }
}
