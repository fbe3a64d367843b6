import { type Arrays, ModelFileError, savedArray } from "@woodchuck/core";

/** In place of an n-gram's index: the model lacks it. */
export const UNSEEN = -1;
/** In place of an n-gram's index: it would start before the sentence does. */
export const TOO_LONG = -2;

/** The n-grams of one order, sorted by context and then by last word. A unigram's index is its id. */
export interface Level {
  readonly words: Int32Array;
  readonly weights: Float32Array;
  /** Empty at the highest order. */
  readonly backoffs: Float32Array;
  /** N-gram i is the context of those from `children[i]` up to `children[i + 1]` in the next order. */
  readonly children: Int32Array;
}

/** How weights and backoffs make a score. */
export interface Form {
  /**
   * If so, p(w|h) = weight(hw) + backoff(h) p(w|h′). Interpolating at look-up means that training
   * never has to find p(w|h′), which lies far from hw in sorted order.
   * If not, all are log₁₀, as in an ARPA file: weight(hw), or else backoff(h) + log₁₀ p(w|h′).
   */
  readonly interpolated: boolean;
  /** The log₁₀ backoff of a context that the model lacks. It is 0, except in stupid backoff. */
  readonly unseenBackoff: number;
}

/** The index of the last word, of the last two words, and so on, each in its order. */
export type NgramState = readonly number[];

export const arrayName = (order: number, array: keyof Level) => `ngrams.${order}.${array}`;

/** A model's n-grams. `levels[k]` holds those with a context of k words. */
export class Trie {
  readonly interpolated: boolean;
  private readonly unseenBackoff: number;

  constructor(
    readonly levels: readonly Level[],
    readonly form: Form,
  ) {
    this.interpolated = form.interpolated;
    this.unseenBackoff = form.unseenBackoff;
  }

  static fromArrays(arrays: Arrays, order: number, vocabularySize: number, form: Form): Trie {
    const saved = { arrays };
    const levels: Level[] = [];
    for (let n = 1, size = vocabularySize; n <= order; n++) {
      const words = savedArray(saved, arrayName(n, "words"), Int32Array, size);
      const weights = savedArray(saved, arrayName(n, "weights"), Float32Array, size);
      if (n === order) {
        levels.push({ words, weights, backoffs: new Float32Array(0), children: new Int32Array(0) });
        break;
      }
      const backoffs = savedArray(saved, arrayName(n, "backoffs"), Float32Array, size);
      const children = savedArray(saved, arrayName(n, "children"), Int32Array, size + 1);
      if (children[0] !== 0) throw new ModelFileError("the n-grams are damaged");
      levels.push({ words, weights, backoffs, children });
      size = children[size];
    }
    return new Trie(levels, form);
  }

  get ngramCounts(): number[] {
    return this.levels.map(({ words }) => words.length);
  }

  toArrays(): Arrays {
    const names = ["words", "weights", "backoffs", "children"] as const;
    return Object.fromEntries(
      this.levels.flatMap((level, k) =>
        names
          .slice(0, k + 1 < this.levels.length ? 4 : 2)
          .map((name) => [arrayName(k + 1, name), level[name]]),
      ),
    );
  }

  /** The state after `words`, with nothing before them. */
  stateAfter(words: Iterable<number>): NgramState {
    let state: NgramState = this.levels.slice(1).map(() => TOO_LONG);
    for (const word of words) state = this.advance(state, word).state;
    return state;
  }

  /** The index in level k of `context` followed by `word`. */
  find(k: number, context: number, word: number): number {
    if (context < 0) return context;
    const { children } = this.levels[k - 1];
    const { words } = this.levels[k];
    for (let low = children[context], high = children[context + 1]; low < high;) {
      const middle = (low + high) >>> 1;
      if (words[middle] === word) return middle;
      if (words[middle] < word) low = middle + 1;
      else high = middle;
    }
    return UNSEEN;
  }

  /** A word's score after a `context` of k words, given its `lower` score after k − 1, and their `ngram`. */
  raise(k: number, context: number, ngram: number, lower: number): number {
    if (context < 0) return context === UNSEEN ? lower + this.unseenBackoff : lower;
    const backoff = this.levels[k - 1].backoffs[context];
    if (ngram < 0) return this.interpolated ? backoff * lower : backoff + lower;
    const weight = this.levels[k].weights[ngram];
    return this.interpolated ? weight + backoff * lower : weight;
  }

  log10Of(score: number): number {
    return this.interpolated ? Math.log10(score) : score;
  }

  advance(state: NgramState, word: number): { log10Probability: number; state: NgramState } {
    const next = state.slice();
    let score = this.levels[0].weights[word];
    for (let k = 1, ngram = word; k < this.levels.length; k++) {
      next[k - 1] = ngram;
      ngram = this.find(k, state[k - 1], word);
      score = this.raise(k, state[k - 1], ngram, score);
    }
    return { log10Probability: this.log10Of(score), state: next };
  }

  /** The probability of every word. The longest context has the last say, so it takes one pass over them. */
  distribution(state: NgramState): Float64Array {
    const linear = (value: number) => (this.interpolated ? value : 10 ** value);
    // The product of the backoffs of all contexts of more than k words.
    const scales = new Float64Array(this.levels.length).fill(1);
    for (let k = state.length; k > 0; k--)
      scales[k - 1] = scales[k] * linear(this.raise(k, state[k - 1], UNSEEN, this.interpolated ? 1 : 0));

    const unigrams = this.levels[0].weights;
    const probabilities = new Float64Array(unigrams.length);
    for (let word = 0; word < unigrams.length; word++)
      probabilities[word] = scales[0] * linear(unigrams[word]);
    state.forEach((context, below) => {
      if (context < 0) return;
      const { children } = this.levels[below];
      const { words, weights } = this.levels[below + 1];
      for (let ngram = children[context]; ngram < children[context + 1]; ngram++) {
        const lower = this.interpolated ? probabilities[words[ngram]] : 0;
        probabilities[words[ngram]] = lower + scales[below + 1] * linear(weights[ngram]);
      }
    });
    return probabilities;
  }
}
