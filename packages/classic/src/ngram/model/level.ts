// The fields of a record. They lie together so that finding an n-gram brings them all into the cache.
export const KEY = 0;
export const WEIGHT = 1;
export const BACKOFF = 2;
export const FIRST_CHILD = 3;

/** The highest order is no context, so its records end after the weight. */
export const recordWidth = (isHighest: boolean) => (isHighest ? 2 : 4);

/**
 * The n-grams of one order, sorted by context and then by the key of the last word. Unigrams go by id
 * instead. One more record follows the last, to say where its children end.
 */
export class Level {
  // `declare` keeps the fields from starting as undefined, which would slow every read of them.
  declare readonly size: number;
  declare readonly width: number;
  /** The same memory as `integers`. */
  declare readonly floats: Float32Array;

  constructor(
    readonly integers: Int32Array,
    readonly isHighest: boolean,
  ) {
    this.width = recordWidth(isHighest);
    this.size = integers.length / this.width - 1;
    this.floats = new Float32Array(integers.buffer, integers.byteOffset, integers.length);
  }

  key(ngram: number): number {
    return this.integers[this.width * ngram + KEY];
  }

  weight(ngram: number): number {
    return this.floats[this.width * ngram + WEIGHT];
  }

  backoff(ngram: number): number {
    return this.floats[this.width * ngram + BACKOFF];
  }

  /** An n-gram is the context of those in the next order from its first child up to its successor's. */
  firstChild(ngram: number): number {
    return this.integers[this.width * ngram + FIRST_CHILD];
  }
}
