import { IntList, UNKNOWN } from "@woodchuck/core";

// A slot holds the two numbers and the pair's id + 1.
const SLOT = 3;

export function hashPair(first: number, last: number): number {
  let hash = Math.imul(first, 0x9e3779b1) ^ Math.imul(last, 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** Numbers pairs of integers in order of arrival. */
export class PairIndex {
  readonly firsts = new IntList();
  readonly lasts = new IntList();
  private slots = new Int32Array(SLOT * 1024);
  private slotMask = 1023;

  get size(): number {
    return this.firsts.length;
  }

  /** A new pair is added if `grow`, and else is `UNKNOWN`. */
  lookUp(first: number, last: number, grow: boolean): number {
    const slot = this.slotOf(first, last);
    const id = this.slots[slot + 2] - 1;
    if (id !== UNKNOWN || !grow) return id;
    this.occupy(slot, first, last, this.size);
    this.firsts.push(first);
    this.lasts.push(last);
    if (2 * this.size > this.slotMask) this.enlarge();
    return this.size - 1;
  }

  private slotOf(first: number, last: number): number {
    const { slots, slotMask } = this;
    for (let hash = hashPair(first, last) & slotMask; ; hash = (hash + 1) & slotMask) {
      const slot = SLOT * hash;
      if (slots[slot + 2] === 0 || (slots[slot] === first && slots[slot + 1] === last)) return slot;
    }
  }

  private occupy(slot: number, first: number, last: number, id: number): void {
    this.slots[slot] = first;
    this.slots[slot + 1] = last;
    this.slots[slot + 2] = id + 1;
  }

  private enlarge(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.slotMask = 2 * this.slotMask + 1;
    // Slot order keeps the writes nearly sequential.
    for (let slot = 0; slot < old.length; slot += SLOT) {
      if (old[slot + 2] !== 0)
        this.occupy(this.slotOf(old[slot], old[slot + 1]), old[slot], old[slot + 1], old[slot + 2] - 1);
    }
  }
}
