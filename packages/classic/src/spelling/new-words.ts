import type { LanguageModel } from "@woodchuck/core";
import { Affixes } from "./affixes";
import type { Lexicon } from "./lexicon";

/** The share of new words that are a known word with an affix added or removed. */
const DERIVED_SHARE = 0.6;

/** A word as a sentence of letters, for the model of spellings. */
export const spelledOut = (word: string) => [...word].join(" ");

/** How likely a word that the text lacks is to be right: it looks like the others, or is another form of one. */
export class NewWordModel {
  private readonly affixes: Affixes;

  constructor(
    lexicon: Lexicon,
    private readonly letters: LanguageModel,
  ) {
    this.affixes = new Affixes(lexicon);
  }

  /** −ln P(word | it is new) */
  costOf(word: string): number {
    const { letters, affixes } = this;
    const ids = Int32Array.of(...letters.vocabulary.encode(spelledOut(word)), letters.vocabulary.endId);
    const spelled = 10 ** letters.scoreIds(ids).log10Probabilities.reduce((sum, log10) => sum + log10, 0);
    return -Math.log(
      (1 - DERIVED_SHARE) * spelled + DERIVED_SHARE * affixes.chanceOf(word) + Number.MIN_VALUE,
    );
  }
}
