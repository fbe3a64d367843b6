import { UNKNOWN } from "@woodchuck/core";
import type { CandidateFinder } from "../candidates";
import type { Lexicon } from "../lexicon";
import type { NewWordModel } from "../new-words";
import type { Context, Reading } from "./context";

// Costs are in nats. They were chosen on held-out school writing, web text and random slips of the keyboard.
/** A word misspelt as no word. What takes more than `maxChannelCost` to explain is a different word. */
const NON_WORD = {
  priorPower: 0.7,
  margin: 6,
  maxDistance: 3,
  maxChannelCost: 14,
  errorCost: -0.5,
  channelWeight: 1.7,
};
/** A word misspelt as another. */
const REAL_WORD = {
  priorPower: 0.7,
  margin: 6,
  maxDistance: 2,
  maxChannelCost: 7,
  errorCost: 2.5,
  channelWeight: 1,
};
/** The channel's cost of leaving out a space. */
const SPACE_COST = 6;
/** Rare words lie near every new word by chance, so their rarity counts this much more. */
const RARITY_WEIGHT = 0.35;
const MOST_ALTERNATIVES = 10;
/** Text keeps bringing new words, so what is known of them is dropped now and then. */
const MOST_REMEMBERED = 2 ** 16;

/** The rate of new words in a corpus of about a million words. */
const LARGE_CORPUS_RATE = 0.01;

/** The cost of a word being new. A small corpus lacks more of another text's words than its own rate shows. */
const noveltyCost = (rate: number) => -Math.log(rate * Math.sqrt(Math.max(1, rate / LARGE_CORPUS_RATE)));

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
    const rarity = isKnown
      ? lexicon.rarities[id]
      : newWords.costOf(key) + noveltyCost(lexicon.habits.newWordRate);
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
    const { rarities, vocabulary } = lexicon;
    const slip = isKnown ? REAL_WORD : NON_WORD;
    const found = finder
      .find(key, slip)
      .map(({ id, channelCost, cost }) => ({ ids: [id], channelCost, cost }));
    for (let cut = 1; !isKnown && cut < key.length; cut++) {
      const ids = [vocabulary.idOf(key.slice(0, cut)), vocabulary.idOf(key.slice(cut))];
      if (ids.includes(UNKNOWN)) continue;
      const cost = SPACE_COST + slip.priorPower * (rarities[ids[0]] + rarities[ids[1]]);
      found.push({ ids, channelCost: SPACE_COST, cost });
    }
    return found
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MOST_ALTERNATIVES)
      .map(({ ids, channelCost }) => {
        const readings = ids.map((id) => this.lookUp(lexicon.words[id]).asTyped);
        const rarity = ids.reduce((sum, id) => sum + rarities[id], 0);
        const slipCost = slip.errorCost + slip.channelWeight * channelCost + RARITY_WEIGHT * rarity;
        return {
          word: ids.map((id) => lexicon.writtenAt(id)).join(" "),
          ids: readings.flatMap((reading) => reading.ids),
          cost: readings.reduce((sum, { cost }) => sum + cost, slipCost),
        };
      });
  }
}
