const GOLDEN_SECTION = (Math.sqrt(5) - 1) / 2;

/**
 * The words after a context are sorted by key, not by id. Multiplying by a golden section of the key
 * space spreads any likely set of words evenly over it, so a search can guess where a word lies and is
 * right within about three reads. A binary search takes ten or more, and most miss the cache.
 */
export class WordKeys {
  // Declared for speed, as in `Level`.
  declare readonly bits: number;
  /** The greatest key. */
  declare readonly mask: number;
  declare readonly multiplier: number;
  declare private readonly inverse: number;

  constructor(vocabularySize: number) {
    this.bits = 32 - Math.clz32(vocabularySize - 1);
    this.mask = 0x7fffffff >> (31 - this.bits);
    this.multiplier = (this.mask * GOLDEN_SECTION) | 1;
    // An odd number is its own inverse in the last 3 bits, and each of Newton's steps doubles them.
    let inverse = this.multiplier;
    for (let exactBits = 3; exactBits < 32; exactBits *= 2)
      inverse = Math.imul(inverse, 2 - Math.imul(inverse, this.multiplier));
    this.inverse = inverse;
  }

  keyOf(id: number): number {
    return Math.imul(id, this.multiplier) & this.mask;
  }

  idOf(key: number): number {
    return Math.imul(key, this.inverse) & this.mask;
  }
}

/** Where `key` should lie among the places from `low` up to `high`, whose keys run from `lowKey` up to `highKey`. */
export const guessPlace = (key: number, low: number, high: number, lowKey: number, highKey: number) =>
  low + ((((high - low) * (key - lowKey + 0.5)) / (highKey - lowKey)) | 0);
