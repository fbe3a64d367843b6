import type { Lexicon } from "./lexicon";

const LONGEST_ENDING = 4;
const LONGEST_PREFIX = 5;
/** Short words are found inside others by chance, more so after a prefix. */
const SHORTEST_STEM = { beforeEnding: 3, afterPrefix: 5 };
/** An affix that joins no more pairs of known words than this may do so by chance. */
const CHANCE_PAIRS = 2;
/** How much a prefix, and the loss of an ending, count beside an added ending. */
const PREFIX_WEIGHT = 10;
const BARE_STEM_WEIGHT = 0.3;

/** The prefixes and endings that make one known word from another, and how often each does. */
export class Affixes {
  /** An ending is counted with the letter before it, and that letter is counted alone too. */
  private readonly endings = new Map<string, number>();
  private readonly prefixes = new Map<string, number>();
  /** The weight of each unknown word that is a known one without its affix. */
  private readonly bareStems = new Map<string, number>();

  constructor(private readonly lexicon: Lexicon) {
    const { endings, prefixes, bareStems } = this;
    for (const word of lexicon.words) {
      for (const [stem, ending] of cutEndings(word))
        if (lexicon.has(stem)) for (const key of [ending, ending[0]]) add(endings, key, 1);
      for (const [stem, prefix] of cutPrefixes(word)) if (lexicon.has(stem)) add(prefixes, prefix, 1);
    }
    for (const word of lexicon.words) {
      for (const [stem, ending] of cutEndings(word))
        if (
          stem.length >= SHORTEST_STEM.afterPrefix &&
          (endings.get(ending) ?? 0) > CHANCE_PAIRS &&
          !lexicon.has(stem)
        )
          add(bareStems, stem, BARE_STEM_WEIGHT * this.endingWeight(ending));
      for (const [stem, prefix] of cutPrefixes(word))
        if (this.prefixWeight(prefix) > 0 && !lexicon.has(stem))
          add(bareStems, stem, this.prefixWeight(prefix));
    }
  }

  /** The chance of making `word` from a known word taken at random, by adding or removing an affix. */
  chanceOf(word: string): number {
    const { lexicon } = this;
    let weight = this.bareStems.get(word) ?? 0;
    for (const [stem, ending] of cutEndings(word)) if (lexicon.has(stem)) weight += this.endingWeight(ending);
    for (const [stem, prefix] of cutPrefixes(word))
      if (lexicon.has(stem)) weight += this.prefixWeight(prefix);
    return weight / lexicon.words.length;
  }

  private endingWeight(ending: string): number {
    return (this.endings.get(ending) ?? 0) / ((this.endings.get(ending[0]) ?? 0) + 1);
  }

  private prefixWeight(prefix: string): number {
    const pairs = Math.max(0, (this.prefixes.get(prefix) ?? 0) - CHANCE_PAIRS);
    return (PREFIX_WEIGHT * pairs) / this.lexicon.words.length;
  }
}

function add(counts: Map<string, number>, key: string, amount: number): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

/** Each ending comes with the last letter of its stem. */
function* cutEndings(word: string): Generator<[stem: string, ending: string]> {
  for (let cut = Math.max(SHORTEST_STEM.beforeEnding, word.length - LONGEST_ENDING); cut < word.length; cut++)
    yield [word.slice(0, cut), word.slice(cut - 1)];
}

function* cutPrefixes(word: string): Generator<[stem: string, prefix: string]> {
  for (let cut = Math.min(LONGEST_PREFIX, word.length - SHORTEST_STEM.afterPrefix); cut > 0; cut--)
    yield [word.slice(cut), word.slice(0, cut)];
}
