/** What a splitter knows of a language. Words are spelled as `keyOf` gives them. */
export interface Lexicon {
  /** Abbreviations that lead into the next word, and so never end a sentence: `Dr.`, `e.g.` */
  readonly titles: ReadonlySet<string>;
  /** Abbreviations that may end a sentence too: `Ltd.`, `etc.` */
  readonly abbreviations: ReadonlySet<string>;
  /** Words that are abbreviations only before a number: `No. 5`, `Mar. 3`. */
  readonly beforeNumbers: ReadonlySet<string>;
  /** Words whose capital shows that a sentence starts, as a name's does not: `The`, `However`. */
  readonly starters: ReadonlySet<string>;
  /** Capitalised words that follow an ordinal number: the month in `3. Oktober`. */
  readonly afterOrdinals: ReadonlySet<string>;
}

/** A word in lower case, with composed accents. */
export function keyOf(word: string): string {
  const lower = word.toLowerCase();
  return /[\u0300-\uffff]/.test(lower) ? lower.normalize("NFC") : lower;
}

export function lexiconOf(words: (list: keyof Lexicon) => Iterable<string>): Lexicon {
  return {
    titles: new Set(words("titles")),
    abbreviations: new Set(words("abbreviations")),
    beforeNumbers: new Set(words("beforeNumbers")),
    starters: new Set(words("starters")),
    afterOrdinals: new Set(words("afterOrdinals")),
  };
}
