import { type IntList, type SparseMatrixBuilder, UNKNOWN, withRoom } from "@woodchuck/core";
import { type NgramIndex, NO_PREFIX } from "./ngram-index";

const FREE = -1;

/** Counts the n-grams of a text into a row of a sparse matrix. */
export class NgramCounter {
  /** A hash table from the n-grams of one text to their entries in the matrix. It is small enough for the cache. */
  private entries = new Int32Array(1024);
  private ngrams = new Int32Array(1024);

  constructor(
    private readonly index: NgramIndex,
    private readonly order: number,
  ) {}

  /** Appends the row. Unknown n-grams are added to the index if `grow`, and else left out. */
  count(words: IntList, matrix: SparseMatrixBuilder, grow: boolean): void {
    const length = this.findNgrams(words, grow);
    const mask = -1 >>> Math.clz32(4 * length + 1);
    const entries = (this.entries = withRoom(this.entries, mask + 1)).fill(FREE, 0, mask + 1);
    for (let at = 0; at < length; at++) {
      const ngram = this.ngrams[at];
      let slot = Math.imul(ngram, 0x9e3779b1) >>> Math.clz32(mask);
      while (entries[slot] !== FREE && matrix.columns[entries[slot]] !== ngram) slot = (slot + 1) & mask;
      if (entries[slot] !== FREE) matrix.values[entries[slot]]++;
      else {
        entries[slot] = matrix.entryCount;
        matrix.push(ngram, 1);
      }
    }
    matrix.endRow();
  }

  /** Lists the n-grams in `ngrams`, an order at a time: look-ups that do not wait on each other overlap their cache misses. */
  private findNgrams({ items: words, length: wordCount }: IntList, grow: boolean): number {
    const { index, order } = this;
    const ngrams = (this.ngrams = withRoom(this.ngrams, order * wordCount));
    // The n-gram of `span` + 1 words that starts at a word is kept at `span` × `wordCount` + its position.
    for (let span = 0; span < order; span++) {
      for (let start = 0, at = span * wordCount; start < wordCount; start++, at++) {
        const word = start + span < wordCount ? words[start + span] : UNKNOWN;
        const prefix = span === 0 ? NO_PREFIX : ngrams[at - wordCount];
        const possible = word !== UNKNOWN && (span === 0 || prefix !== UNKNOWN);
        ngrams[at] = possible ? index.lookUp(prefix, word, grow) : UNKNOWN;
      }
    }
    let length = 0;
    for (let at = 0; at < order * wordCount; at++) if (ngrams[at] !== UNKNOWN) ngrams[length++] = ngrams[at];
    return length;
  }
}
