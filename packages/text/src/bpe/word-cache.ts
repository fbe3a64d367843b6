import { IntList, StringTable, type Utf8Buffer } from "@woodchuck/core";

/** The entry of a word that a cache does not hold. */
export const MISSING = -1;

// A slot holds a word of up to 11 bytes, its length in the twelfth byte, and its entry. Nearly every
// look-up then reads one cache line, where a `StringTable` and a list beside it would read three.
const SLOT = 4;
const SHORT_WORD = 11;

/** For each length, the bits of the three integers of a slot that belong to the word. */
const MASKS = /* @__PURE__ */ Int32Array.from({ length: SLOT * (SHORT_WORD + 1) }, (_, at) => {
  const bytes = Math.floor(at / SLOT) - 4 * (at % SLOT);
  return bytes >= 4 ? -1 : (1 << (8 * Math.max(bytes, 0))) - 1;
});

function homeOf(first: number, second: number, third: number, shift: number): number {
  const hash = Math.imul(first, 0x9e3779b1) ^ Math.imul(second, 0x85ebca6b) ^ Math.imul(third, 0x27d4eb2f);
  return (Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35) >>> shift) << 2;
}

/** A hash table from words, as ranges of bytes, to integers. */
export class WordCache {
  private size = 0;
  private shift = 32 - 10;
  private slots = new Int32Array(SLOT * 2 ** 10);
  private readonly longWords = new StringTable();
  private readonly longEntries = new IntList();

  /** Makes room for the different words that a text of `bytes` is likely to have, up to some 100,000. */
  expect(bytes: number): void {
    const bits = Math.min(32 - Math.clz32(bytes >> 5), 18);
    if (bits > 32 - this.shift) this.resize(bits);
  }

  /**
   * Looks up the `count` words between `bounds`, but each only in its first slot: a `MISSING` word may still
   * be known to `get`. So short a loop lets the processor wait for many slots at once.
   */
  peek({ view }: Utf8Buffer, bounds: Int32Array, count: number, entries: Int32Array): void {
    const { slots, shift } = this;
    const masks = MASKS;
    for (let word = 0, start = bounds[0]; word < count; start = bounds[++word]) {
      const length = Math.min(bounds[word + 1] - start, SHORT_WORD + 1);
      const row = SLOT * Math.min(length, SHORT_WORD);
      const first = view.getInt32(start, true) & masks[row];
      const second = view.getInt32(start + 4, true) & masks[row + 1];
      const third = (view.getInt32(start + (length & 8), true) & masks[row + 2]) | (length << 24);
      const slot = homeOf(first, second, third, shift);
      const difference = (slots[slot] ^ first) | (slots[slot + 1] ^ second) | (slots[slot + 2] ^ third);
      // All ones, which is MISSING, if there is any difference.
      entries[word] = slots[slot + 3] | ((difference | (0 - difference)) >> 31);
    }
  }

  /** The entry of a word. A new word gets the one that `maker` gives. */
  get(text: Utf8Buffer, start: number, end: number, maker: EntryMaker): number {
    const length = end - start;
    if (length > SHORT_WORD) return this.getLong(text, start, end, maker);
    const { view } = text;
    const first = view.getInt32(start, true) & MASKS[SLOT * length];
    const second = view.getInt32(start + 4, true) & MASKS[SLOT * length + 1];
    const third = (view.getInt32(start + (length & 8), true) & MASKS[SLOT * length + 2]) | (length << 24);
    const slot = this.slotOf(first, second, third);
    if (this.slots[slot + 2] !== 0) return this.slots[slot + 3];
    const entry = maker.entryOf(text, start, end);
    this.fill(slot, first, second, third, entry);
    if (2 * SLOT * ++this.size > this.slots.length) this.resize(32 - this.shift + 2);
    return entry;
  }

  private getLong(text: Utf8Buffer, start: number, end: number, maker: EntryMaker): number {
    const { longWords, longEntries } = this;
    const word = longWords.lookUp(text, start, end, true);
    if (word === longEntries.length) longEntries.push(MISSING);
    if (longEntries.items[word] === MISSING) longEntries.items[word] = maker.entryOf(text, start, end);
    return longEntries.items[word];
  }

  private slotOf(first: number, second: number, third: number): number {
    const { slots } = this;
    let slot = homeOf(first, second, third, this.shift);
    while (
      slots[slot + 2] !== 0 &&
      (slots[slot] !== first || slots[slot + 1] !== second || slots[slot + 2] !== third)
    )
      slot = (slot + SLOT) & (slots.length - 1);
    return slot;
  }

  private fill(slot: number, first: number, second: number, third: number, entry: number): void {
    const { slots } = this;
    slots[slot] = first;
    slots[slot + 1] = second;
    slots[slot + 2] = third;
    slots[slot + 3] = entry;
  }

  private resize(bits: number): void {
    const old = this.slots;
    this.slots = new Int32Array(SLOT * 2 ** bits);
    this.shift = 32 - bits;
    for (let at = 0; at < old.length; at += SLOT) {
      if (old[at + 2] !== 0)
        this.fill(
          this.slotOf(old[at], old[at + 1], old[at + 2]),
          old[at],
          old[at + 1],
          old[at + 2],
          old[at + 3],
        );
    }
  }
}

export interface EntryMaker {
  entryOf(text: Utf8Buffer, start: number, end: number): number;
}
