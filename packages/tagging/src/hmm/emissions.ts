import { UNKNOWN, withRoom } from "@woodchuck/core";
import type { TagSet } from "../corpus/tagged-corpus";
import type { Lattice } from "../lattice/lattice";
import { OUTSIDE } from "../spans/schemes";
import type { Casings } from "./casings";
import type { HmmSettings } from "./options";
import type { States } from "./states";
import { shapeOf, type SuffixModel } from "./suffix-model";
import type { Clues, WordModel } from "./word-model";

export interface EmissionParts {
  readonly tagSet: TagSet;
  readonly states: States;
  /** The probability of each state, out of context. */
  readonly priors: Float64Array;
  readonly casings: Casings;
  readonly suffixes: SuffixModel;
  readonly words: WordModel;
}

const LIMITS = { candidates: 10, cutoff: 0.01 };
/** A span needs a fitting tag for each of its words, however unlikely that is for the word alone. */
const LIMITS_FOR_SPANS = { candidates: 16, cutoff: 0.0003 };

const MOST_RECENT = 2 ** 16;
/** A longer string may be a slice, which would keep the whole text that it was cut from alive. */
const LONGEST_RECENT = 12;

/** No list starts here, so that it can mark one that is not yet made. */
const NOT_MADE = 0;

/**
 * The states that a word may be in, and their scores. By Bayes's rule P(w | s) = P(s | w) P(w) / P(s), and as
 * P(w) is the same on every path, a score is log P(s | w) − log P(s).
 *
 * A list is made when first needed and then kept. Unknown words with the same clues share one, so the model
 * bounds the memory taken, however long the text.
 */
export class Emissions {
  /** The lists end to end: each is its length, and then a state and a score for each candidate. */
  private lists = new Float64Array(1024);
  private used = NOT_MADE + 1;
  /** Two lists for each word: within a sentence, and at its start. */
  private readonly listOfWord: Int32Array;
  private readonly listOfEnding: Int32Array;
  /** For unknown casings of known words. */
  private readonly listOfCasing = new Map<string, number>();
  /** Spares a repeated unknown word the study of its spelling: within a sentence, and at its start. */
  private readonly recentUnknowns = [new Map<string, number>(), new Map<string, number>()];
  private readonly probabilities: Float64Array;
  private readonly limits: typeof LIMITS;
  private readonly chosen: Int32Array;
  /** `O`, which every word may have so that there is always a legal path; −1 if every path is legal. */
  private readonly outside: number;

  constructor(
    private readonly parts: EmissionParts,
    settings: HmmSettings,
  ) {
    const { tagSet, casings, suffixes } = parts;
    this.listOfWord = new Int32Array(2 * casings.groupOf.length);
    this.listOfEnding = new Int32Array(suffixes.endingCount);
    this.probabilities = new Float64Array(tagSet.size);
    const usual = tagSet.schemes ? LIMITS_FOR_SPANS : LIMITS;
    this.limits = {
      candidates: settings.candidates ?? usual.candidates,
      cutoff: settings.cutoff ?? usual.cutoff,
    };
    this.chosen = new Int32Array(this.limits.candidates + 1);
    this.outside = tagSet.schemes ? tagSet.idOf(OUTSIDE) : -1;
  }

  addWord(lattice: Lattice, text: string, word: number, opensSentence: boolean): void {
    const list =
      word === UNKNOWN
        ? this.listForUnknown(text, opensSentence)
        : (this.listOfWord[2 * word + (opensSentence ? 1 : 0)] ||= this.makeList(
            this.cluesOf(text, word, opensSentence),
          ));
    const { lists } = this;
    for (let at = list + 1, end = at + 2 * (lists[list] | 0); at < end; at += 2)
      lattice.add(lists[at] | 0, lists[at + 1]);
    lattice.endWord();
  }

  private listForUnknown(text: string, opensSentence: boolean): number {
    const recent = this.recentUnknowns[opensSentence ? 1 : 0];
    let list = recent.get(text);
    if (list !== undefined) return list;
    const clues = this.cluesOf(text, UNKNOWN, opensSentence);
    if (clues.group === UNKNOWN) list = this.listOfEnding[clues.ending] ||= this.makeList(clues);
    else {
      const key = `${clues.group} ${clues.ending} ${clues.shape} ${opensSentence}`;
      list = this.listOfCasing.get(key);
      if (list === undefined) this.listOfCasing.set(key, (list = this.makeList(clues)));
    }
    if (recent.size === MOST_RECENT) recent.clear();
    if (text.length <= LONGEST_RECENT) recent.set(text, list);
    return list;
  }

  private cluesOf(text: string, word: number, opensSentence: boolean): Clues {
    const { casings, suffixes } = this.parts;
    const lowerCase = text.toLowerCase();
    const shape = shapeOf(text);
    const group = word === UNKNOWN ? casings.lowerCase.idOf(lowerCase) : casings.groupOf[word];
    return { word, group, ending: suffixes.endingOf(lowerCase, shape), shape, opensSentence };
  }

  private makeList(clues: Clues): number {
    const { probabilities, chosen, used: list } = this;
    const { words, states, priors } = this.parts;
    words.fill(probabilities, clues);
    const count = this.chooseTags();
    this.used += 1 + 2 * count;
    const lists = (this.lists = withRoom(this.lists, this.used));
    lists[list] = count;
    for (let place = 0; place < count; place++) {
      const state = states.stateOf(clues.group, chosen[place]);
      lists[list + 1 + 2 * place] = state;
      lists[list + 2 + 2 * place] = Math.log(probabilities[chosen[place]] / priors[state]);
    }
    return list;
  }

  /** Puts the tags that are worth trying in `chosen`, likeliest first, and returns how many there are. */
  private chooseTags(): number {
    const { probabilities, chosen, outside } = this;
    const { candidates, cutoff } = this.limits;
    let best = 0;
    for (let tag = 0; tag < probabilities.length; tag++)
      if (probabilities[tag] > best) best = probabilities[tag];
    let count = 0;
    for (let tag = 0; tag < probabilities.length; tag++) {
      if (probabilities[tag] < cutoff * best) continue;
      let place = count;
      for (; place > 0 && probabilities[chosen[place - 1]] < probabilities[tag]; place--)
        chosen[place] = chosen[place - 1];
      chosen[place] = tag;
      if (count < candidates) count++;
    }
    if (outside >= 0 && chosen.lastIndexOf(outside, count - 1) < 0) chosen[count++] = outside;
    return count;
  }
}
