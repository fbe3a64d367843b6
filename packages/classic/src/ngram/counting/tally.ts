import type { Shelf } from "../../sorting/shelf";
import type { Counts, CountJob } from "./job";
import type { WordRange } from "../../sorting/word-ranges";
import { OrderWriter } from "./order-writer";
import type { WindowLayout } from "./windows";

/**
 * Counts the n-grams of every order in one pass over sorted windows. The windows that start with an
 * n-gram are neighbours, so one n-gram of each order is open at a time: the first tokens of the last
 * window. It closes at the first window that starts otherwise. Arrays below are indexed by order.
 */
export class Tally {
  private readonly writers: OrderWriter[];
  private readonly prune: Int32Array;
  /** The open n-gram's last word, as its window has it, and the number of its first window. */
  private readonly words: Int32Array;
  private readonly firstWindows: Int32Array;
  private readonly continuations: Int32Array;
  private readonly totals: Int32Array;
  private readonly sizes: Int32Array;
  /** For each word, the number of the last window that it came before. */
  private readonly lastBefore: Int32Array;
  /** The highest open order. */
  private depth = 0;
  private window = 1;
  private nextWord = 0;

  constructor(
    private readonly job: CountJob,
    private readonly layout: WindowLayout,
    shelf: Shelf,
  ) {
    const length = job.order + 1;
    this.writers = Array.from({ length }, (_, order) => new OrderWriter(shelf, order === job.order));
    this.prune = Int32Array.from(job.prune);
    this.words = new Int32Array(length);
    this.firstWindows = new Int32Array(length);
    this.continuations = new Int32Array(length);
    this.totals = new Int32Array(length);
    this.sizes = new Int32Array(length);
    this.lastBefore = new Int32Array(job.vocabularySize);
  }

  /** The counts of the n-grams that start with a word in a range, from their sorted windows. */
  count({ from, to }: WordRange, windows: Iterable<Int32Array>): Counts {
    this.nextWord = from;
    this.totals[0] = 0;
    for (const block of windows) this.read(block);
    this.closeDownTo(0);
    this.addUnseenWords(to);
    this.writers[0].add(0, 0, this.totals[0], to - from);
    return this.writers.map((writer) => writer.finish());
  }

  private read(block: Int32Array): void {
    const { words, firstWindows, continuations, lastBefore } = this;
    const { order, width, keyWidth, columns, shifts, keys } = this.layout;
    const { mask } = keys;
    const { endId } = this.job;
    const endKey = keys.keyOf(endId);
    for (let at = 0; at < block.length; at += width) {
      let depth = 0;
      while (
        depth < this.depth &&
        words[depth + 1] === ((block[at + columns[depth]] >> shifts[depth]) & mask)
      )
        depth++;
      this.closeDownTo(depth);

      // The word before is new to an open n-gram if it was last met before that n-gram's first window.
      const before = block[at + keyWidth];
      const lastMet = lastBefore[before];
      lastBefore[before] = this.window;
      for (let open = depth; open > 0 && lastMet < firstWindows[open]; open--) continuations[open]++;

      while (depth < order && (depth === 0 || words[depth] !== (depth === 1 ? endId : endKey))) {
        words[depth + 1] = (block[at + columns[depth]] >> shifts[depth]) & mask;
        firstWindows[++depth] = this.window;
        continuations[depth] = 1;
      }
      this.depth = depth;
      this.window++;
    }
  }

  private closeDownTo(depth: number): void {
    const { words, totals, sizes } = this;
    for (let order = this.depth; order > depth; order--) {
      const occurrences = this.window - this.firstWindows[order];
      const count = this.adjustedCount(order, occurrences);
      const writer = this.writers[order];
      if (count < writer.countsOfCounts.length) writer.countsOfCounts[count]++;
      totals[order - 1] += count;
      if (order === 1) this.addUnseenWords(words[1]);
      if (occurrences > this.prune[order]) {
        writer.add(words[order], count, totals[order], sizes[order]);
        sizes[order - 1]++;
      }
      totals[order] = sizes[order] = 0;
    }
    this.depth = depth;
  }

  /** No word comes before `<s>`, so n-grams that start with it keep their counts. It is never predicted. */
  private adjustedCount(order: number, occurrences: number): number {
    const { startId, lowerCounts } = this.job;
    if (this.words[1] === startId) return order === 1 ? 0 : occurrences;
    if (order === this.job.order || lowerCounts === "occurrences") return occurrences;
    return lowerCounts === "continuations" ? this.continuations[order] : 0;
  }

  /** Gives the words up to `word` that the text lacks a count of 0, so that a unigram's place is its id. */
  private addUnseenWords(word: number): void {
    for (let unseen = this.nextWord; unseen < word; unseen++) this.writers[1].add(unseen, 0, 0, 0);
    this.nextWord = word + 1;
  }
}
