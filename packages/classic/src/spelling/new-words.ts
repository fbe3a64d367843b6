import type { LanguageModel } from "@woodchuck/core";
import type { Lexicon } from "./lexicon";

/** The share of new words that are a known word and an ending. */
const DERIVED_SHARE = 0.6;
const LONGEST_ENDING = 4;
const SHORTEST_STEM = 3;

/** A word as a sentence of letters, for the model of spellings. */
export const spelledOut = (word: string) => [...word].join(" ");

/** How likely a word that the text lacks is to be right: it looks like the others, or is another form of one. */
export class NewWordModel {
  /** How often each ending makes one known word from another, and each letter is the last of such a stem. */
  private readonly counts = new Map<string, number>();

  constructor(
    private readonly lexicon: Lexicon,
    private readonly letters: LanguageModel,
  ) {
    for (const word of lexicon.words) {
      for (const ending of this.endingsOf(word))
        for (const key of [ending, ending[0]]) this.counts.set(key, this.countOf(key) + 1);
    }
  }

  /** −ln P(word | it is new) */
  costOf(word: string): number {
    const { letters, lexicon } = this;
    const ids = Int32Array.of(...letters.vocabulary.encode(spelledOut(word)), letters.vocabulary.endId);
    const spelled = 10 ** letters.scoreIds(ids).log10Probabilities.reduce((sum, log10) => sum + log10, 0);
    let derived = 0;
    for (const ending of this.endingsOf(word))
      derived += this.countOf(ending) / (this.countOf(ending[0]) + 1) / lexicon.words.length;
    return -Math.log((1 - DERIVED_SHARE) * spelled + DERIVED_SHARE * derived + Number.MIN_VALUE);
  }

  private countOf(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  /** The endings that leave a known word when they are cut off, each after the last letter of that word. */
  private *endingsOf(word: string): Generator<string> {
    for (let cut = Math.max(SHORTEST_STEM, word.length - LONGEST_ENDING); cut < word.length; cut++)
      if (this.lexicon.has(word.slice(0, cut))) yield word.slice(cut - 1);
  }
}
