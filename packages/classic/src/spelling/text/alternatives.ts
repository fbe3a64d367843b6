import { UNKNOWN } from "@woodchuck/core";
import type { CandidateFinder } from "../candidates";
import type { Lexicon } from "../lexicon";
import type { NewWordModel } from "../new-words";
import type { Context, Reading } from "./context";

export const TEXT = {
  /** −ln of the odds that a word is misspelt as no word, and as another word. */
  nonWordCost: 3,
  realWordCost: 5,
  /** The channel's cost of leaving out a space. */
  spaceCost: 6,
  /** Anything that takes more than this to explain is a different word. */
  maxChannelCost: 14,
  maxRealWordChannelCost: 7,
  priorPower: 0.7,
  channelWeight: 1,
  nameCost: 5,
};
const MOST_ALTERNATIVES = 10;
/** Text keeps bringing new words, so what is known of them is dropped now and then. */
const MOST_REMEMBERED = 2 ** 16;

/** What a typed word may stand for. Its cost includes that of the slip. */
export interface Alternative extends Reading {
  readonly word: string;
}

/** All that can be said of a typed word before its context is known. */
export interface Typed {
  readonly isKnown: boolean;
  readonly asTyped: Reading;
  /** Likeliest first. Found when first needed. */
  alternatives?: Alternative[];
}

export interface SpellerTools {
  readonly lexicon: Lexicon;
  readonly finder: CandidateFinder;
  readonly newWords: NewWordModel;
}

/** Lists the readings of each typed word, once. */
export class Alternatives {
  private readonly remembered = new Map<string, Typed>();

  constructor(
    private readonly tools: SpellerTools,
    private readonly context: Context,
  ) {}

  lookUp(key: string): Typed {
    let typed = this.remembered.get(key);
    if (typed) return typed;
    const { lexicon, newWords } = this.tools;
    const id = lexicon.vocabulary.idOf(key);
    const isKnown = id !== UNKNOWN;
    const rarity = isKnown ? lexicon.rarities[id] : newWords.costOf(key) - Math.log(lexicon.habits.newWordRate);
    typed = { isKnown, asTyped: this.context.read(key, rarity) };
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear();
    this.remembered.set(key, typed);
    return typed;
  }

  of(key: string): Alternative[] {
    const typed = this.lookUp(key);
    return (typed.alternatives ??= this.find(key, typed.isKnown));
  }

  private find(key: string, isKnown: boolean): Alternative[] {
    const { lexicon, finder } = this.tools;
    const { priorPower } = TEXT;
    const search = isKnown
      ? { maxDistance: 2, maxChannelCost: TEXT.maxRealWordChannelCost }
      : { maxDistance: 3, maxChannelCost: TEXT.maxChannelCost };
    const found = finder
      .find(key, { ...search, priorPower, margin: 6 })
      .map(({ id, channelCost, cost }) => ({ ids: [id], channelCost, cost }));
    for (let cut = 1; !isKnown && cut < key.length; cut++) {
      const ids = [key.slice(0, cut), key.slice(cut)].map((part) => lexicon.vocabulary.idOf(part));
      if (ids.includes(UNKNOWN)) continue;
      const rarity = lexicon.rarities[ids[0]] + lexicon.rarities[ids[1]];
      found.push({ ids, channelCost: TEXT.spaceCost, cost: TEXT.spaceCost + priorPower * rarity });
    }
    const errorCost = isKnown ? TEXT.realWordCost : TEXT.nonWordCost;
    return found
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MOST_ALTERNATIVES)
      .map(({ ids, channelCost }) => {
        const readings = ids.map((id) => this.lookUp(lexicon.words[id]).asTyped);
        return {
          word: ids.map((id) => lexicon.writtenAt(id)).join(" "),
          ids: readings.flatMap((reading) => reading.ids),
          cost: readings.reduce((sum, { cost }) => sum + cost, errorCost + TEXT.channelWeight * channelCost),
        };
      });
  }
}
