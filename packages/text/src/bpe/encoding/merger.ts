import { type IntList, withRoom } from "@woodchuck/core";
import { MERGE } from "../definition";
import { Heap } from "../heap";
import { ABSENT, PairTable } from "../pair-table";

/** Up to this many tokens, searching a word for its best pair is quicker than keeping a heap. */
const SHORT_WORD = 48;
const NONE = -1;
/** Ids below this have their pairs in a plain square too. Bytes have such ids, and every word starts as bytes. */
const LOW_IDS = 512;

/** Applies merges to a word: always the pair of lowest rank next, and the leftmost of those. */
export class Merger {
  private readonly rankOfPair: PairTable;
  private readonly rankOfLowPair = new Int32Array(LOW_IDS * LOW_IDS).fill(ABSENT);
  /** Tokens are nearly always numbered in the order of their merges, which spares a look-up. Else `NONE`. */
  private firstMerged: number;
  /** The rank of the pair that starts at each token of the word. */
  private ranks = new Int32Array(SHORT_WORD);
  private nexts = new Int32Array(0);
  private previouses = new Int32Array(0);
  private readonly queue = new Heap();

  constructor(private readonly merges: Int32Array) {
    this.rankOfPair = new PairTable(merges.length / MERGE);
    this.firstMerged = merges.length > 0 ? merges[2] : NONE;
    for (let rank = 0; MERGE * rank < merges.length; rank++) {
      const left = merges[MERGE * rank];
      const right = merges[MERGE * rank + 1];
      if (merges[MERGE * rank + 2] !== this.firstMerged + rank) this.firstMerged = NONE;
      this.rankOfPair.set(left, right, rank);
      if ((left | right) < LOW_IDS) this.rankOfLowPair[LOW_IDS * left + right] = rank;
    }
  }

  /** Merges `ids` in place. `ends` holds the offset at which each token ends, and is kept in step. */
  merge(ids: IntList, ends: IntList): void {
    ids.length = ends.length =
      ids.length <= SHORT_WORD
        ? this.mergeBySearch(ids.items, ends.items, ids.length)
        : this.mergeByHeap(ids.items, ends.items, ids.length);
  }

  private mergeBySearch(ids: Int32Array, ends: Int32Array, length: number): number {
    const { ranks, rankOfPair, rankOfLowPair, merges, firstMerged } = this;
    for (let at = 0; at + 1 < length; at++) {
      const left = ids[at];
      const right = ids[at + 1];
      ranks[at] =
        (left | right) < LOW_IDS ? rankOfLowPair[LOW_IDS * left + right] : rankOfPair.get(left, right);
    }
    while (length > 1) {
      let best = 0;
      let rank = ranks[0];
      for (let at = 1; at + 1 < length; at++) {
        // All ones if this rank is lower. A branch here would be guessed wrong half the time.
        const isLower = (ranks[at] - rank) >> 31;
        best ^= (best ^ at) & isLower;
        rank ^= (rank ^ ranks[at]) & isLower;
      }
      if (rank === ABSENT) break;
      const merged = firstMerged === NONE ? merges[MERGE * rank + 2] : firstMerged + rank;
      length--;
      for (let at = best; at < length; at++) {
        ids[at] = ids[at + 1];
        ends[at] = ends[at + 1];
        ranks[at] = ranks[at + 1];
      }
      ids[best] = merged;
      if (best > 0) ranks[best - 1] = rankOfPair.get(ids[best - 1], merged);
      if (best + 1 < length) ranks[best] = rankOfPair.get(merged, ids[best + 1]);
    }
    return length;
  }

  /** The same in n log n time, with the tokens in a linked list and their pairs in a heap. */
  private mergeByHeap(ids: Int32Array, ends: Int32Array, length: number): number {
    const { queue, rankOfPair, merges } = this;
    const ranks = (this.ranks = withRoom(this.ranks, length));
    const nexts = (this.nexts = withRoom(this.nexts, length));
    const previouses = (this.previouses = withRoom(this.previouses, length));
    const offer = (at: number) => {
      ranks[at] = nexts[at] === NONE ? ABSENT : rankOfPair.get(ids[at], ids[nexts[at]]);
      if (ranks[at] !== ABSENT) queue.push(ranks[at], at, at);
    };
    for (let at = 0; at < length; at++) {
      previouses[at] = at - 1;
      nexts[at] = at + 1 < length ? at + 1 : NONE;
      offer(at);
    }
    while (queue.size > 0) {
      const rank = queue.topKey;
      const at = queue.topItem;
      queue.pop();
      // An entry stays in the heap when a neighbouring merge takes one of its tokens.
      if (ranks[at] !== rank) continue;
      const right = nexts[at];
      ids[at] = merges[MERGE * ranks[at] + 2];
      ends[at] = ends[right];
      ranks[right] = ABSENT;
      nexts[at] = nexts[right];
      if (nexts[at] !== NONE) previouses[nexts[at]] = at;
      if (previouses[at] !== NONE) offer(previouses[at]);
      offer(at);
    }
    let kept = 0;
    for (let at = 0; at !== NONE; at = nexts[at], kept++) {
      ids[kept] = ids[at];
      ends[kept] = ends[at];
    }
    return kept;
  }
}
