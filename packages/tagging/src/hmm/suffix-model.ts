import { IntList, StringTable, UNKNOWN, Utf8Buffer } from "@woodchuck/core";
import { CountTable } from "./count-table";
import type { HmmSettings } from "./options";

/** How many words' worth of trust goes to the shorter suffix, for each different tag that a suffix has. */
const BACK_OFF = 2.5;

const DIGIT = /\p{N}/u;
const LETTER = /\p{L}/u;
const CAPITAL = /^[\p{Lu}\p{Lt}]/u;

/** A number, digits among letters, symbols, a capitalised word, or another word. Each has suffixes of its own. */
export type Shape = "0" | "x" | "." | "A" | "a";

export function shapeOf(word: string): Shape {
  if (DIGIT.test(word)) return LETTER.test(word) ? "x" : "0";
  return CAPITAL.test(word) ? "A" : LETTER.test(word) ? "a" : ".";
}

/** The ending that every word has, which is shorter even than its shape. */
const ROOT = 0;

/**
 * Guesses tags from a word's shape and last letters, as the rare words of the training data have them. Each
 * suffix is smoothed by the one a letter shorter, the more so the fewer words it has and the more they disagree:
 *
 *     P(t | sᵢ) = (count(sᵢ, t) + k P(t | sᵢ₋₁)) / (count(sᵢ) + k),    k = BACK_OFF × different tags of sᵢ
 */
export class SuffixModel {
  /** Each suffix in lower case, followed by the shape. */
  private readonly endings = new StringTable();
  /** For each ending, the one a letter shorter. */
  private readonly shorter = new IntList();
  /** Ending × tag, in different words. */
  private readonly tags: CountTable;
  private readonly text = new Utf8Buffer();
  private readonly suffixLength: number;

  constructor(words: readonly string[], wordTags: CountTable, { rareCount, suffixLength }: HmmSettings) {
    this.suffixLength = suffixLength;
    this.endings.add("");
    this.shorter.push(UNKNOWN);
    // Data in which no word is rare still has its rarest.
    const rare = Math.max(
      rareCount,
      wordTags.totals.reduce((least, count) => Math.min(least, count), Infinity),
    );
    const [endings, tags] = [new IntList(), new IntList()];
    words.forEach((word, id) => {
      if (wordTags.totals[id] > rare) return;
      const longest = this.endingOf(word.toLowerCase(), shapeOf(word), true);
      for (let ending = longest; ending !== UNKNOWN; ending = this.shorter.items[ending]) {
        for (let cell = wordTags.starts[id]; cell < wordTags.starts[id + 1]; cell++) {
          endings.push(ending);
          tags.push(wordTags.columns[cell]);
        }
      }
    });
    this.tags = CountTable.tally(this.endings.size, endings.view(), tags.view());
  }

  get endingCount(): number {
    return this.endings.size;
  }

  /** The longest ending of a word that is known, or with `grow` is made known. */
  endingOf(lowerCase: string, shape: Shape, grow = false): number {
    const text = this.text.write(lowerCase.slice(-2 * this.suffixLength - 1) + shape);
    let longest = ROOT;
    for (let start = text.length - 1, letters = 0; start >= 0 && letters <= this.suffixLength; start--) {
      if ((text.bytes[start] & 0xc0) === 0x80) continue; // inside a code point
      const ending = this.endings.lookUp(text, start, text.length, grow);
      if (ending === UNKNOWN) break;
      if (ending === this.shorter.length) this.shorter.push(longest);
      longest = ending;
      letters++;
    }
    return longest;
  }

  /** Adds `share` × P(tag | ending) to each tag's probability. */
  addGuess(ending: number, share: number, probabilities: Float64Array): void {
    const { tags } = this;
    for (; ending !== UNKNOWN; ending = this.shorter.items[ending]) {
      const backOff = ending === ROOT ? 1 : BACK_OFF * tags.widthOf(ending);
      share /= tags.totals[ending] + backOff;
      tags.addRow(ending, share, probabilities);
      share *= backOff;
    }
    for (let tag = 0; tag < probabilities.length; tag++) probabilities[tag] += share / probabilities.length;
  }
}
