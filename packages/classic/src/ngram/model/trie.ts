import { type Arrays, savedArray, type Step } from "@woodchuck/core";
import { Level, recordWidth } from "./level";
import { guessPlace, WordKeys } from "./word-keys";

/** In place of an n-gram's index: the model lacks it. */
export const UNSEEN = -1;
/** In place of an n-gram's index: it would start before the sentence does. */
export const TOO_LONG = -2;

/** How a trie is to be read. */
export interface Form {
  /**
   * If so, p(w|h) = weight(hw) + backoff(h) p(w|h′). Interpolating at look-up means that training
   * never has to find p(w|h′), which lies far from hw in sorted order.
   * If not, all are log₁₀, as in an ARPA file: weight(hw), or else backoff(h) + log₁₀ p(w|h′).
   */
  readonly interpolated: boolean;
  /** The log₁₀ backoff of a context that the model lacks. It is 0, except in stupid backoff. */
  readonly unseenBackoff: number;
  /** Whether every hw comes with h′w, as in a trained model. Then one failed search spares the rest. */
  readonly hasAllSuffixes: boolean;
}

/** The index of the last word, of the last two words, and so on, each in its order. */
export type NgramState = readonly number[];

export const arrayName = (order: number) => `ngrams.${order}`;

/** A model's n-grams. `levels[k]` holds those with a context of k words. */
export class Trie {
  readonly keys: WordKeys;

  constructor(
    readonly levels: readonly Level[],
    readonly form: Form,
  ) {
    this.keys = new WordKeys(levels[0].size);
  }

  static fromArrays(arrays: Arrays, order: number, vocabularySize: number, form: Form): Trie {
    const levels: Level[] = [];
    for (let n = 1, size = vocabularySize; n <= order; n++) {
      const length = (size + 1) * recordWidth(n === order);
      const level = new Level(savedArray({ arrays }, arrayName(n), Int32Array, length), n === order);
      levels.push(level);
      if (n < order) size = level.firstChild(size);
    }
    return new Trie(levels, form);
  }

  get ngramCounts(): number[] {
    return this.levels.map(({ size }) => size);
  }

  toArrays(): Arrays {
    return Object.fromEntries(this.levels.map(({ integers }, k) => [arrayName(k + 1), integers]));
  }

  /** The state after `words`, with nothing before them. */
  stateAfter(words: Iterable<number>): NgramState {
    let state: NgramState = this.levels.slice(1).map(() => TOO_LONG);
    for (const word of words) state = this.advance(state, word).state;
    return state;
  }

  /** The index in level k of `context` followed by `word`, by interpolation search. */
  find(k: number, context: number, word: number): number {
    if (context < 0) return context;
    const level = this.levels[k];
    const key = this.keys.keyOf(word);
    let low = this.levels[k - 1].firstChild(context);
    let high = this.levels[k - 1].firstChild(context + 1);
    for (let lowKey = 0, highKey = this.keys.mask + 1; low < high;) {
      const place = guessPlace(key, low, high, lowKey, highKey);
      const met = level.key(place);
      if (met === key) return place;
      if (met < key) {
        low = place + 1;
        lowKey = met + 1;
      } else {
        high = place;
        highKey = met;
      }
    }
    return UNSEEN;
  }

  /** A word's score after a `context` of k words, given its `lower` score after k − 1, and their `ngram`. */
  raise(k: number, context: number, ngram: number, lower: number): number {
    const { interpolated, unseenBackoff } = this.form;
    if (context < 0) return context === UNSEEN ? lower + unseenBackoff : lower;
    const backoff = this.levels[k - 1].backoff(context);
    if (ngram < 0) return interpolated ? backoff * lower : backoff + lower;
    const weight = this.levels[k].weight(ngram);
    return interpolated ? weight + backoff * lower : weight;
  }

  log10Of(score: number): number {
    return this.form.interpolated ? Math.log(score) * Math.LOG10E : score;
  }

  advance(state: NgramState, word: number): Step<NgramState> {
    const next = state.slice();
    let score = this.levels[0].weight(word);
    for (let k = 1, ngram = word; k < this.levels.length; k++) {
      const context = state[k - 1];
      next[k - 1] = ngram;
      ngram = ngram < 0 && this.form.hasAllSuffixes ? Math.min(context, UNSEEN) : this.find(k, context, word);
      score = this.raise(k, context, ngram, score);
    }
    return { log10Probability: this.log10Of(score), state: next };
  }

  /** The probability of every word: the scaled unigrams, amended by each context's own n-grams. */
  distribution(state: NgramState): Float64Array {
    const { interpolated } = this.form;
    const linear = (value: number) => (interpolated ? value : Math.exp(value * Math.LN10));
    // The product of the backoffs of all contexts of more than k words.
    const scales = new Float64Array(this.levels.length).fill(1);
    for (let k = state.length; k > 0; k--)
      scales[k - 1] = scales[k] * linear(this.raise(k, state[k - 1], UNSEEN, interpolated ? 1 : 0));

    const [unigrams] = this.levels;
    const probabilities = new Float64Array(unigrams.size);
    for (let word = 0; word < unigrams.size; word++)
      probabilities[word] = scales[0] * linear(unigrams.weight(word));
    for (let k = 1; k < this.levels.length; k++) {
      const context = state[k - 1];
      if (context < 0) continue;
      const [contexts, level] = this.levels.slice(k - 1);
      for (let ngram = contexts.firstChild(context); ngram < contexts.firstChild(context + 1); ngram++) {
        const word = this.keys.idOf(level.key(ngram));
        probabilities[word] =
          (interpolated ? probabilities[word] : 0) + scales[k] * linear(level.weight(ngram));
      }
    }
    return probabilities;
  }
}
