import { MAX_TOKENS } from "../definition";
import { Heap } from "../heap";
import type { PairIndex } from "./pair-index";

/** Hands out the most frequent pair. A tie goes to the lower left id, and then to the lower right id. */
export class PairQueue {
  private readonly heap = new Heap();
  private offered = 0;
  /** Most pairs are too rare ever to be merged, so the heap holds only those with at least this count. */
  private floor = Infinity;

  constructor(
    private readonly index: PairIndex,
    private readonly minCount: number,
  ) {}

  /** The best pair, if any is frequent enough. One that the caller does not merge may come again later. */
  take(): number | undefined {
    const { heap, index } = this;
    while (this.offered < index.lefts.length) this.offer(this.offered++);
    while (heap.size > 0 || this.lowerFloor()) {
      const { topKey, topItem: pair } = heap;
      heap.pop();
      // Once a pair exists its count only falls, so an entry need not be corrected until it comes to the top.
      if (index.counts[pair] === -topKey) return pair;
      this.offer(pair);
    }
    return undefined;
  }

  /** Refills the heap with the next band of counts. False if no pair is left. */
  private lowerFloor(): boolean {
    const { counts } = this.index;
    const ceiling = this.floor;
    let highest = 0;
    for (let pair = 0; pair < this.offered; pair++)
      if (counts[pair] > highest && counts[pair] < ceiling) highest = counts[pair];
    if (highest < this.minCount) return false;
    this.floor = Math.max(highest / 4, this.minCount);
    for (let pair = 0; pair < this.offered; pair++) if (counts[pair] < ceiling) this.offer(pair);
    return true;
  }

  private offer(pair: number): void {
    const { counts, lefts, rights } = this.index;
    if (counts[pair] >= this.floor)
      this.heap.push(-counts[pair], lefts.items[pair] * MAX_TOKENS + rights.items[pair], pair);
  }
}
