import type { RowBlock } from "@woodchuck/classic";
import type { Random } from "@woodchuck/core";

/**
 * Draws pairs that never occur. GloVe as published leaves them out, and so learns nothing from the mere
 * fact that two words have met, which is most of what a small text says about a word.
 */
export class UnseenPairs {
  /** For each context, 1 + the last word that had it. */
  private readonly lastWords: Int32Array;

  /** `share` is the number of draws for each pair that does occur. */
  constructor(
    contextCount: number,
    private readonly share: number,
    private readonly random: Random,
  ) {
    this.lastWords = new Int32Array(contextCount);
  }

  /** Gives each word the contexts of other words in its block, so common contexts come up more often. */
  draw(
    { firstRow, rowCount, rowStarts, columns }: RowBlock,
    visit: (word: number, context: number) => void,
  ): void {
    const { lastWords, random } = this;
    for (let row = 0; row < rowCount; row++) {
      const word = firstRow + row;
      for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++) lastWords[columns[at]] = 1 + word;
      for (let left = this.share * (rowStarts[row + 1] - rowStarts[row]); left > 0; left--) {
        const context = columns[random.below(columns.length)];
        if (lastWords[context] === 1 + word) continue;
        lastWords[context] = 1 + word;
        visit(word, context);
      }
    }
  }
}
