import { IntList, withRoom } from "@woodchuck/core";

/**
 * The places of each pair, side by side in one array. A pair gets all of its places during the merge that makes
 * it, so a counting sort after each merge is enough, and no list has to grow.
 */
export class PairPlaces {
  sorted: Int32Array;
  /** Where the places of each pair end in `sorted`. For a new pair, how many it has. */
  private readonly ends = new IntList();
  private sortedPairs = 0;
  /** A pair and a place, for each place of a new pair. */
  private readonly unsorted = new IntList();

  constructor(positions: number) {
    // Each position starts as one place, and merges usually add about one more.
    this.sorted = new Int32Array(2 * positions);
    this.unsorted.items = new Int32Array(2 * positions);
  }

  startOf(pair: number): number {
    return pair === 0 ? 0 : this.ends.items[pair - 1];
  }

  endOf(pair: number): number {
    return this.ends.items[pair];
  }

  addPair(): void {
    this.ends.push(0);
  }

  /** Adds a place to a pair that is new since the last sort. */
  add(pair: number, place: number): void {
    this.ends.items[pair]++;
    this.unsorted.push(pair);
    this.unsorted.push(place);
  }

  /** Sorts the new places by pair. Those of one pair keep their order. */
  sortNew(): void {
    const ends = this.ends.items;
    let used = this.startOf(this.sortedPairs);
    for (let pair = this.sortedPairs; pair < this.ends.length; pair++) {
      const count = ends[pair];
      ends[pair] = used;
      used += count;
    }
    this.sortedPairs = this.ends.length;
    const sorted = (this.sorted = withRoom(this.sorted, used));
    const { items, length } = this.unsorted;
    for (let at = 0; at < length; at += 2) sorted[ends[items[at]]++] = items[at + 1];
    this.unsorted.clear();
  }
}
