import { withRoom } from "../arrays/growth";
import { LimitError, ModelFileError } from "../errors";
import { decodeUtf8, Utf8Buffer } from "../utf8";

/** The id of a string that a table does not hold. */
export const UNKNOWN = -1;

const MAX_STRINGS = 2 ** 26;
const MAX_BYTES = 2 ** 30;

// A slot holds a string's first eight bytes, its length and its id + 1. Most words are no longer
// than that, so finding one takes a single cache line and no loop over its bytes.
const SLOT = 4;
const HEAD_BYTES = 8;
const LOW_MASKS = Int32Array.of(0, 0xff, 0xffff, 0xffffff, -1, -1, -1, -1, -1);
const HIGH_MASKS = Int32Array.of(0, 0, 0, 0, 0, 0xff, 0xffff, 0xffffff, -1);

/** Numbers strings in order of arrival, straight from their UTF-8 bytes. */
export class StringTable {
  size = 0;
  private bytes: Uint8Array = new Uint8Array(1024);
  private offsets: Int32Array = new Int32Array(256);
  private slots = new Int32Array(0);
  private readonly scratch = new Utf8Buffer();

  /** A table over the output of `toArrays`. It is indexed at the first look-up. */
  static fromArrays(bytes: Uint8Array, offsets: Int32Array): StringTable {
    const ascending = offsets.every((offset, id) => offset >= (id === 0 ? 0 : offsets[id - 1]));
    if (!ascending || offsets.at(-1) !== bytes.length) throw new ModelFileError("the word list is damaged");
    const table = new StringTable();
    table.size = offsets.length - 1;
    table.bytes = bytes;
    table.offsets = offsets;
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
    const id = this.slots[slot + 3] - 1;
    if (id !== UNKNOWN || !grow) return id;
    this.occupy(slot, text, start, end, this.size);
    return this.append(text.bytes, start, end);
  }

  idOf(text: string): number {
    return this.lookUp(this.scratch.write(text), 0, this.scratch.length, false);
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

  /** The slot that holds the string, or the free one where it belongs. */
  private slotOf({ bytes, view }: Utf8Buffer, start: number, end: number): number {
    const { slots } = this;
    const length = end - start;
    const headLength = length < HEAD_BYTES ? length : HEAD_BYTES;
    const low = view.getInt32(start, true) & LOW_MASKS[headLength];
    const high = view.getInt32(start + 4, true) & HIGH_MASKS[headLength];
    let hash = Math.imul(low, 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15) ^ high, 0x85ebca6b);
    for (let at = start + HEAD_BYTES; at < end; at++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ bytes[at], 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35);
    const mask = slots.length - SLOT;
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + SLOT) & mask) {
      const id = slots[slot + 3] - 1;
      if (id === UNKNOWN) return slot;
      if (slots[slot] !== low || slots[slot + 1] !== high || slots[slot + 2] !== length) continue;
      if (length <= HEAD_BYTES || this.tailMatches(id, bytes, start, end)) return slot;
    }
  }

  private tailMatches(id: number, bytes: Uint8Array, start: number, end: number): boolean {
    const shift = this.offsets[id] - start;
    for (let at = start + HEAD_BYTES; at < end; at++) if (bytes[at] !== this.bytes[at + shift]) return false;
    return true;
  }

  private occupy(slot: number, { view }: Utf8Buffer, start: number, end: number, id: number): void {
    const headLength = Math.min(end - start, HEAD_BYTES);
    this.slots[slot] = view.getInt32(start, true) & LOW_MASKS[headLength];
    this.slots[slot + 1] = view.getInt32(start + 4, true) & HIGH_MASKS[headLength];
    this.slots[slot + 2] = end - start;
    this.slots[slot + 3] = id + 1;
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
