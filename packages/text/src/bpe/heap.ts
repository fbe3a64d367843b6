import { withRoom } from "@woodchuck/core";

// An entry is a key, a tie-break and an item.
const ENTRY = 3;

/** A binary heap of integers. The lowest key is on top, and among equal keys the lowest tie-break. */
export class Heap {
  size = 0;
  private entries = new Float64Array(64 * ENTRY);

  get topKey(): number {
    return this.entries[0];
  }

  get topItem(): number {
    return this.entries[2] | 0;
  }

  push(key: number, tie: number, item: number): void {
    if (ENTRY * this.size === this.entries.length)
      this.entries = withRoom(this.entries, ENTRY * (this.size + 1));
    let at = this.size++;
    for (; at > 0 && !this.precedes((at - 1) >> 1, key, tie); at = (at - 1) >> 1)
      this.move((at - 1) >> 1, at);
    this.entries[ENTRY * at] = key;
    this.entries[ENTRY * at + 1] = tie;
    this.entries[ENTRY * at + 2] = item;
  }

  pop(): void {
    const { entries } = this;
    const last = --this.size;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && this.precedes(child + 1, entries[ENTRY * child], entries[ENTRY * child + 1]))
        child++;
      if (!this.precedes(child, entries[ENTRY * last], entries[ENTRY * last + 1])) break;
      this.move(child, at);
    }
    this.move(last, at);
  }

  private precedes(at: number, key: number, tie: number): boolean {
    const { entries } = this;
    return entries[ENTRY * at] < key || (entries[ENTRY * at] === key && entries[ENTRY * at + 1] < tie);
  }

  private move(from: number, to: number): void {
    const { entries } = this;
    entries[ENTRY * to] = entries[ENTRY * from];
    entries[ENTRY * to + 1] = entries[ENTRY * from + 1];
    entries[ENTRY * to + 2] = entries[ENTRY * from + 2];
  }
}
