import { withRoom } from "@woodchuck/core";

/** A binary heap of number pairs. The lowest key is on top, and among equal keys the lowest item. */
export class Heap {
  size = 0;
  private entries = new Float64Array(128);

  get topKey(): number {
    return this.entries[0];
  }

  get topItem(): number {
    return this.entries[1];
  }

  push(key: number, item: number): void {
    if (2 * this.size === this.entries.length) this.entries = withRoom(this.entries, 2 * this.size + 2);
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && !this.precedes(parent, key, item); parent = (at - 1) >> 1) {
      this.place(at, this.entries[2 * parent], this.entries[2 * parent + 1]);
      at = parent;
    }
    this.place(at, key, item);
  }

  pop(): void {
    const { entries } = this;
    const size = --this.size;
    const key = entries[2 * size];
    const item = entries[2 * size + 1];
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && this.precedes(child + 1, entries[2 * child], entries[2 * child + 1])) child++;
      if (!this.precedes(child, key, item)) break;
      this.place(at, entries[2 * child], entries[2 * child + 1]);
      at = child;
    }
    this.place(at, key, item);
  }

  private precedes(at: number, key: number, item: number): boolean {
    const { entries } = this;
    return entries[2 * at] < key || (entries[2 * at] === key && entries[2 * at + 1] < item);
  }

  private place(at: number, key: number, item: number): void {
    this.entries[2 * at] = key;
    this.entries[2 * at + 1] = item;
  }
}
