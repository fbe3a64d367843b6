import { type IntList, withRoom } from "../arrays/growth";
import { LimitError, ModelFileError } from "../errors";
import { decodeUtf8, Utf8Buffer } from "../utf8";

/** The id of a string that a table does not hold. */
export const UNKNOWN = -1;

const ID_BITS = 26;
const MAX_STRINGS = 2 ** ID_BITS - 1;
const MAX_BYTES = 2 ** 30;
/** Indexing a table takes longer than this many scans of it. */
const SCANS_BEFORE_INDEXING = 24;

// A slot holds a string's first twelve bytes, and then a tag: its length above its id + 1. Few words
// are longer than that, so finding one takes a single cache line and no loop over its bytes.
const SLOT = 4;
const HEAD_BYTES = 12;
const LONGEST_TAGGED = 31;
/** For each length of a head, the masks of its three machine words. */
const MASKS = Int32Array.from({ length: SLOT * (HEAD_BYTES + 1) }, (_, at) => {
  const bytes = Math.floor(at / SLOT) - 4 * (at % SLOT);
  return bytes >= 4 ? -1 : bytes <= 0 ? 0 : (1 << (8 * bytes)) - 1;
});

function hashHead(first: number, second: number, third: number): number {
  let hash = Math.imul(first, 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ second, 0x85ebca6b);
  return hash ^ Math.imul(third, 0x27d4eb2f);
}

/** The top bits of a product are its best mixed. */
const firstSlot = (hash: number, shift: number) =>
  (Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35) >>> shift) << 2;

/**
 * Writes the id of each span that is in its first slot, as most are, and `UNKNOWN` for the others.
 * With no branch in the loop, the cache misses overlap. Its constants are written out, because a
 * bundler turns a module's into variables.
 */
function tryFirstSlots(
  slots: Int32Array,
  view: DataView,
  spans: Int32Array,
  count: number,
  ids: Int32Array,
  first: number,
): void {
  const masks = MASKS;
  const shift = Math.clz32(slots.length / SLOT) + 1;
  for (let at = 0; at < count; at++) {
    const start = spans[at << 1];
    const length = (spans[(at << 1) | 1] - start) | 0;
    const tooLong = (12 - length) >> 31;
    const row = (length & ~tooLong) << 2;
    const low = view.getInt32(start, true) & masks[row];
    const middle = view.getInt32((start + 4) | 0, true) & masks[row | 1];
    const high = view.getInt32((start + 8) | 0, true) & masks[row | 2];
    const slot = firstSlot(hashHead(low, middle, high), shift);
    const tag = slots[slot | 3];
    const difference =
      (slots[slot] ^ low) |
      (slots[slot | 1] ^ middle) |
      (slots[slot | 2] ^ high) |
      ((tag >> 26) ^ length) |
      tooLong;
    ids[(first + at) | 0] = ((tag & 0x3ffffff) - 1) | ((difference | (0 - difference)) >> 31);
  }
}

/** Numbers strings in order of arrival, straight from their UTF-8 bytes. */
export class StringTable {
  size = 0;
  private bytes: Uint8Array = new Uint8Array(1024);
  private offsets: Int32Array = new Int32Array(256);
  private slots = new Int32Array(0);
  private scansLeft = 0;
  private readonly scratch = new Utf8Buffer();

  /** A table over the output of `toArrays`. It is indexed only once more than a few strings are looked up. */
  static fromArrays(bytes: Uint8Array, offsets: Int32Array): StringTable {
    const ascending = offsets.every((offset, id) => offset >= (id === 0 ? 0 : offsets[id - 1]));
    if (!ascending || offsets.at(-1) !== bytes.length) throw new ModelFileError("the word list is damaged");
    const table = new StringTable();
    table.size = offsets.length - 1;
    table.bytes = bytes;
    table.offsets = offsets;
    table.scansLeft = SCANS_BEFORE_INDEXING;
    return table;
  }

  toArrays(): { bytes: Uint8Array; offsets: Int32Array } {
    return {
      bytes: this.bytes.subarray(0, this.offsets[this.size]),
      offsets: this.offsets.subarray(0, this.size + 1),
    };
  }

  /** The id of the bytes from `start` up to `end`. A new string is added if `grow`, and else is `UNKNOWN`. */
  lookUp(text: Utf8Buffer, start: number, end: number, grow: boolean): number {
    if (2 * SLOT * this.size >= this.slots.length) this.reindex();
    const slot = this.slotOf(text, start, end);
    const id = (this.slots[slot + 3] & MAX_STRINGS) - 1;
    if (id !== UNKNOWN || !grow) return id;
    this.occupy(slot, text, start, end, this.size);
    return this.append(text.bytes, start, end);
  }

  /** Appends to `ids` what `lookUp` gives for each start and end in `spans`, about twice as fast. */
  lookUpAll(text: Utf8Buffer, spans: IntList, grow: boolean, ids: IntList): void {
    const first = ids.length;
    const count = spans.length >> 1;
    const found = ids.resize(first + count);
    const { items } = spans;
    if (this.slots.length === 0) this.reindex();
    tryFirstSlots(this.slots, text.view, items, count, found, first);
    for (let at = 0; at < count; at++)
      if (found[first + at] < 0)
        found[first + at] = this.lookUp(text, items[2 * at], items[2 * at + 1], grow);
  }

  idOf(text: string): number {
    const utf8 = this.scratch.write(text);
    if (this.slots.length === 0 && this.scansLeft-- > 0) return this.scanFor(utf8);
    return this.lookUp(utf8, 0, utf8.length, false);
  }

  add(text: string): number {
    return this.lookUp(this.scratch.write(text), 0, this.scratch.length, true);
  }

  at(id: number): string {
    return decodeUtf8(this.bytes.subarray(this.offsets[id], this.offsets[id + 1]));
  }

  /** A new table of the strings `ids`, numbered in that order. */
  select(ids: Iterable<number>): StringTable {
    const selected = new StringTable();
    for (const id of ids) selected.append(this.bytes, this.offsets[id], this.offsets[id + 1]);
    return selected;
  }

  private scanFor({ bytes: wanted, length }: Utf8Buffer): number {
    const { bytes, offsets, size } = this;
    for (let id = 0; id < size; id++) {
      const start = offsets[id];
      if (offsets[id + 1] - start !== length) continue;
      let at = 0;
      while (at < length && bytes[start + at] === wanted[at]) at++;
      if (at === length) return id;
    }
    return UNKNOWN;
  }

  /** The slot that holds the string, or the free one where it belongs. */
  private slotOf({ bytes, view }: Utf8Buffer, start: number, end: number): number {
    const { slots } = this;
    const length = end - start;
    const masks = SLOT * Math.min(length, HEAD_BYTES);
    const low = view.getInt32(start, true) & MASKS[masks];
    const middle = view.getInt32(start + 4, true) & MASKS[masks + 1];
    const high = view.getInt32(start + 8, true) & MASKS[masks + 2];
    let hash = hashHead(low, middle, high);
    for (let at = start + HEAD_BYTES; at < end; at++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[at], 0x9e3779b1);
    const mask = slots.length - SLOT;
    for (let slot = firstSlot(hash, Math.clz32(slots.length / SLOT) + 1); ; slot = (slot + SLOT) & mask) {
      const tag = slots[slot + 3];
      if (tag === 0) return slot;
      if (slots[slot] !== low || slots[slot + 1] !== middle || slots[slot + 2] !== high) continue;
      if (tag >> ID_BITS !== Math.min(length, LONGEST_TAGGED)) continue;
      if (length <= HEAD_BYTES || this.tailMatches((tag & MAX_STRINGS) - 1, bytes, start, end)) return slot;
    }
  }

  private tailMatches(id: number, bytes: Uint8Array, start: number, end: number): boolean {
    const shift = this.offsets[id] - start;
    if (this.offsets[id + 1] !== end + shift) return false;
    for (let at = start + HEAD_BYTES; at < end; at++) if (bytes[at] !== this.bytes[at + shift]) return false;
    return true;
  }

  private occupy(slot: number, { view }: Utf8Buffer, start: number, end: number, id: number): void {
    const masks = SLOT * Math.min(end - start, HEAD_BYTES);
    for (let word = 0; word < SLOT - 1; word++)
      this.slots[slot + word] = view.getInt32(start + 4 * word, true) & MASKS[masks + word];
    this.slots[slot + 3] = (Math.min(end - start, LONGEST_TAGGED) << ID_BITS) | (id + 1);
  }

  private append(bytes: Uint8Array, start: number, end: number): number {
    let used = this.offsets[this.size];
    if (this.size >= MAX_STRINGS || used + end - start > MAX_BYTES) {
      throw new LimitError(`the text has over ${MAX_STRINGS} different words, or over 1 GiB of them`);
    }
    this.bytes = withRoom(this.bytes, used + end - start);
    this.offsets = withRoom(this.offsets, this.size + 2);
    for (let at = start; at < end; at++) this.bytes[used++] = bytes[at];
    this.offsets[this.size + 1] = used;
    return this.size++;
  }

  /** Rebuilds the slots so that fewer than half are taken. */
  private reindex(): void {
    const { offsets } = this;
    const stored = new Utf8Buffer().writeBytes(this.toArrays().bytes);
    this.slots = new Int32Array(SLOT * Math.max(256, 2 ** Math.ceil(Math.log2(2 * this.size + 1))));
    for (let id = 0; id < this.size; id++) {
      this.occupy(
        this.slotOf(stored, offsets[id], offsets[id + 1]),
        stored,
        offsets[id],
        offsets[id + 1],
        id,
      );
    }
  }
}
