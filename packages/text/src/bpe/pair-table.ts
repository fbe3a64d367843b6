/** The value of a pair that a table does not hold. It is above every other, so a missing merge ranks last. */
export const ABSENT = 2 ** 30 - 1;

// A slot holds the left number, the right number and the value. A free one is `ABSENT` throughout.
const SLOT = 3;

/** A hash table from pairs of integers to integers, all from 0 up to `ABSENT`. */
export class PairTable {
  private size = 0;
  private shift: number;
  private slots: Int32Array;

  constructor(expectedSize = 0) {
    const bits = Math.max(6, Math.ceil(Math.log2(2 * expectedSize + 1)));
    this.shift = 32 - bits;
    this.slots = new Int32Array(SLOT * 2 ** bits).fill(ABSENT);
  }

  get(left: number, right: number): number {
    return this.slots[this.slotOf(left, right) + 2];
  }

  set(left: number, right: number, value: number): void {
    if (2 * SLOT * this.size >= this.slots.length) this.grow();
    const slot = this.slotOf(left, right);
    if (this.slots[slot] === ABSENT) this.size++;
    this.slots[slot] = left;
    this.slots[slot + 1] = right;
    this.slots[slot + 2] = value;
  }

  /** Adds 1 to the value of each left and right number in `pairs`. A count stops just below `ABSENT`. */
  countAll(pairs: Int32Array): void {
    while (SLOT * (2 * this.size + pairs.length) >= this.slots.length) this.grow();
    const { slots } = this;
    for (let at = 0; at < pairs.length; at += 2) {
      const slot = this.slotOf(pairs[at], pairs[at + 1]);
      const isNew = +(slots[slot] === ABSENT);
      this.size += isNew;
      slots[slot] = pairs[at];
      slots[slot + 1] = pairs[at + 1];
      slots[slot + 2] = Math.min(ABSENT - 1, (slots[slot + 2] & (isNew - 1)) + 1);
    }
  }

  /** Visits the pairs whose value reaches `least`, and empties the table. */
  drain(least: number, visit: (left: number, right: number, value: number) => void): void {
    const { slots } = this;
    for (let slot = 0; slot < slots.length; slot += SLOT) {
      const value = slots[slot + 2] === ABSENT ? -1 : slots[slot + 2];
      if (value >= least) visit(slots[slot], slots[slot + 1], value);
    }
    slots.fill(ABSENT);
    this.size = 0;
  }

  private slotOf(left: number, right: number): number {
    const { slots } = this;
    const hash = Math.imul(Math.imul(left, 0x9e3779b1) ^ right, 0x85ebca6b);
    let slot = (SLOT * (hash >>> this.shift)) | 0;
    for (;;) {
      // One test for "this pair, or free": which of the two it is cannot be guessed, but that it is either can.
      const difference = (slots[slot] ^ left) | (slots[slot + 1] ^ right);
      if (((0 - difference) & (slots[slot] - ABSENT)) >= 0) return slot;
      slot += SLOT;
      if (slot === slots.length) slot = 0;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length).fill(ABSENT);
    this.shift--;
    this.size = 0;
    for (let slot = 0; slot < old.length; slot += SLOT)
      if (old[slot] !== ABSENT) this.set(old[slot], old[slot + 1], old[slot + 2]);
  }
}
