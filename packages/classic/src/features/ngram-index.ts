import { IntList, UNKNOWN, withRoom } from "@woodchuck/core";

/** The prefix of a single word. */
export const NO_PREFIX = -1;

// A slot holds a prefix, a word and the n-gram's id + 1.
const SLOT = 3;

/**
 * Numbers n-grams without building their strings. An n-gram is a shorter n-gram, its prefix, and
 * one more word, so a single table of integer pairs holds every order.
 */
export class NgramIndex {
  readonly prefixes = new IntList();
  readonly lastWords = new IntList();
  private slots = new Int32Array(SLOT * 1024);
  private slotMask = 1023;
  private slotsTaken = 0;
  /** The id + 1 of each single word, which needs no hashing. */
  private wordIds = new Int32Array(1024);

  get size(): number {
    return this.prefixes.length;
  }

  /** The id of `prefix` followed by `word`. A new n-gram is added if `grow`, and else is `UNKNOWN`. */
  lookUp(prefix: number, word: number, grow: boolean): number {
    if (prefix === NO_PREFIX) return this.lookUpWord(word, grow);
    const slot = this.slotOf(prefix, word);
    const id = this.slots[slot + 2] - 1;
    if (id !== UNKNOWN || !grow) return id;
    this.occupy(slot, prefix, word, this.size);
    if (2 * ++this.slotsTaken > this.slotMask) this.enlarge();
    return this.append(prefix, word);
  }

  /** The word ids of an n-gram, in order. */
  wordsOf(id: number): number[] {
    const words: number[] = [];
    for (; id !== NO_PREFIX; id = this.prefixes.items[id]) words.unshift(this.lastWords.items[id]);
    return words;
  }

  private lookUpWord(word: number, grow: boolean): number {
    if (word >= this.wordIds.length) this.wordIds = withRoom(this.wordIds, word + 1);
    if (this.wordIds[word] === 0 && grow) this.wordIds[word] = this.append(NO_PREFIX, word) + 1;
    return this.wordIds[word] - 1;
  }

  private append(prefix: number, word: number): number {
    this.prefixes.push(prefix);
    this.lastWords.push(word);
    return this.size - 1;
  }

  private slotOf(prefix: number, word: number): number {
    const { slots, slotMask } = this;
    let hash = Math.imul(prefix, 0x9e3779b1) ^ Math.imul(word, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
    for (hash ^= hash >>> 16; ; hash++) {
      const slot = SLOT * (hash & slotMask);
      if (slots[slot + 2] === 0 || (slots[slot] === prefix && slots[slot + 1] === word)) return slot;
    }
  }

  private occupy(slot: number, prefix: number, word: number, id: number): void {
    this.slots[slot] = prefix;
    this.slots[slot + 1] = word;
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
