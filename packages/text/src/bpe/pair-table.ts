/** The value of a pair that a table does not hold. It is above every other, so a missing merge ranks last. */
export const ABSENT = 2 ** 31 - 1;

// A slot holds the left number + 1, which is 0 while the slot is free, the right number and the value.
const SLOT = 3;

/** A hash table from pairs of non-negative integers to integers. */
export class PairTable {
  private size = 0;
  private shift: number;
  private slots: Int32Array;

  constructor(expectedSize = 0) {
    const bits = Math.max(6, Math.ceil(Math.log2(2 * expectedSize + 1)));
    this.shift = 32 - bits;
    this.slots = new Int32Array(SLOT * 2 ** bits);
  }

  get(left: number, right: number): number {
    const slot = this.slotOf(left, right);
    return this.slots[slot] === 0 ? ABSENT : this.slots[slot + 2];
  }

  set(left: number, right: number, value: number): void {
    if (2 * SLOT * this.size >= this.slots.length) this.grow();
    const slot = this.slotOf(left, right);
    if (this.slots[slot] === 0) this.size++;
    this.slots[slot] = left + 1;
    this.slots[slot + 1] = right;
    this.slots[slot + 2] = value;
  }

  private slotOf(left: number, right: number): number {
    const { slots } = this;
    const hash = Math.imul(Math.imul(left, 0x9e3779b1) ^ right, 0x85ebca6b);
    let slot = SLOT * (hash >>> this.shift);
    while (slots[slot] !== 0 && (slots[slot] !== left + 1 || slots[slot + 1] !== right)) {
      slot += SLOT;
      if (slot === slots.length) slot = 0;
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.shift--;
    this.size = 0;
    for (let slot = 0; slot < old.length; slot += SLOT)
      if (old[slot] !== 0) this.set(old[slot] - 1, old[slot + 1], old[slot + 2]);
  }
}
