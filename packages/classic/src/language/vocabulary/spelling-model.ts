import type { StringTable } from "@woodchuck/core";

/** UTF-8 never holds this byte, so it can stand before and after a word. */
const EDGE = 0xff;
const BYTES = 256;
/** How many observations the frequencies of single bytes are worth, beside those of pairs. */
const PRIOR_WEIGHT = 10;

/** How likely a new word is to be spelled some way: bigrams of bytes, counted once for each known word. */
export class SpellingModel {
  private readonly log10Next = new Float32Array(BYTES * BYTES);

  constructor(words: StringTable, firstWord: number) {
    const pairs = new Float64Array(BYTES * BYTES);
    const { bytes, offsets } = words.toArrays();
    for (let word = firstWord; word < words.size; word++) {
      let previous = EDGE;
      for (let at = offsets[word]; at < offsets[word + 1]; previous = bytes[at++])
        pairs[previous * BYTES + bytes[at]]++;
      pairs[previous * BYTES + EDGE]++;
    }
    const singles = new Float64Array(BYTES);
    for (let pair = 0; pair < pairs.length; pair++) singles[pair % BYTES] += pairs[pair];
    const total = singles.reduce((sum, count) => sum + count);
    for (let pair = 0; pair < pairs.length; pair++) {
      const prior = (singles[pair % BYTES] + 1) / (total + BYTES);
      const context = singles[Math.floor(pair / BYTES)];
      this.log10Next[pair] = Math.log10((pairs[pair] + PRIOR_WEIGHT * prior) / (context + PRIOR_WEIGHT));
    }
  }

  log10Probability(word: Uint8Array): number {
    let sum = 0;
    let previous = EDGE;
    for (let at = 0; at < word.length; previous = word[at++])
      sum += this.log10Next[previous * BYTES + word[at]];
    return sum + this.log10Next[previous * BYTES + EDGE];
  }
}
