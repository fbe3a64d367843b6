import { MAX_TOKENS } from "../definition";
import { Heap } from "../heap";
import type { PairIndex } from "./pair-index";

/** Hands out the most frequent pair. A tie goes to the lower left id, and then to the lower right id. */
export class PairQueue {
  private readonly heap = new Heap();
  private offered = 0;

  constructor(
    private readonly index: PairIndex,
    private readonly minCount: number,
  ) {}

  /** The best pair that was not taken before, if any is frequent enough. */
  take(): number | undefined {
    const { heap, index } = this;
    while (this.offered < index.lefts.length) this.offer(this.offered++);
    while (heap.size > 0) {
      const { topKey, topItem: pair } = heap;
      heap.pop();
      // Once a pair exists its count only falls, so an entry need not be corrected until it comes to the top.
      if (index.counts[pair] === -topKey) return pair;
      this.offer(pair);
    }
    return undefined;
  }

  private offer(pair: number): void {
    const { counts, lefts, rights } = this.index;
    if (counts[pair] >= this.minCount)
      this.heap.push(-counts[pair], lefts.items[pair] * MAX_TOKENS + rights.items[pair], pair);
  }
}
