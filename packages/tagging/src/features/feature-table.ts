import { IntList, LimitError } from "@woodchuck/core";
import { NONE } from "./type-table";

/** A key is a template and three values, of which the unused are 0. */
export const KEY_LENGTH = 4;
const MAX_FEATURES = 2 ** 23 - 1;

function firstSlot(template: number, a: number, b: number, c: number, shift: number): number {
  let hash = Math.imul(a ^ (template << 24), 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ b, 0x85ebca6b);
  return (Math.imul(hash ^ (hash >>> 13) ^ c, 0xc2b2ae35) >>> shift) << 2;
}

/** Numbers features in order of arrival. */
export class FeatureTable {
  size = 0;
  readonly keys = new IntList();
  // A slot is a key with the id + 1 above the template's eight bits, so a look-up reads one cache line.
  private slots = new Int32Array(0);
  private shift = 0;

  /** A table of the given keys, which must differ. It is indexed at the first look-up. */
  constructor(keys: Int32Array = new Int32Array(0)) {
    this.keys.resize(keys.length).set(keys);
    this.size = keys.length / KEY_LENGTH;
  }

  /** The feature's id. A new one is added if `grow`, and else is `NONE`. */
  lookUp(template: number, a: number, b: number, c: number, grow: boolean): number {
    if (this.slots.length === 0) this.reindex();
    const slot = this.slotOf(template, a, b, c);
    const id = (this.slots[slot] >> 8) - 1;
    return id === NONE && grow ? this.add(slot, template, a, b, c) : id;
  }

  /**
   * Looks up `count` keys of one template, whose values lie in two or three runs of that length. The ids are
   * written `stride` apart, from `ids[first]` on.
   */
  lookUpAll(
    template: number,
    values: Int32Array,
    count: number,
    hasThird: boolean,
    grow: boolean,
    ids: Int32Array,
    first: number,
    stride: number,
  ): void {
    if (this.slots.length === 0) this.reindex();
    const { slots, shift } = this;
    // With no branch on what it reads, this loop's cache misses overlap.
    for (let key = 0; key < count; key++)
      ids[first + key * stride] =
        slots[
          firstSlot(template, values[key], values[count + key], hasThird ? values[2 * count + key] : 0, shift)
        ];
    for (let key = 0, at = first; key < count; key++, at += stride) {
      const a = values[key];
      const b = values[count + key];
      const c = hasThird ? values[2 * count + key] : 0;
      ids[at] = (a | b | c) < 0 ? NONE : this.lookUp(template, a, b, c, grow);
    }
  }

  private slotOf(template: number, a: number, b: number, c: number): number {
    const { slots } = this;

    for (let slot = firstSlot(template, a, b, c, this.shift); ; slot = (slot + 4) & (slots.length - 1)) {
      const head = slots[slot];
      if (head === 0) return slot;
      if (
        slots[slot + 1] === a &&
        (head & 255) === template &&
        slots[slot + 2] === b &&
        slots[slot + 3] === c
      )
        return slot;
    }
  }

  private add(slot: number, template: number, a: number, b: number, c: number): number {
    if (this.size === MAX_FEATURES)
      throw new LimitError(`the templates give over ${MAX_FEATURES} features; use fewer that join words`);
    const at = this.keys.length;
    const keys = this.keys.resize(at + KEY_LENGTH);
    keys[at] = template;
    keys[at + 1] = a;
    keys[at + 2] = b;
    keys[at + 3] = c;
    this.occupy(slot, this.size++);
    if (2 * KEY_LENGTH * this.size > this.slots.length) this.reindex(2);
    return this.size - 1;
  }

  private occupy(slot: number, id: number): void {
    const { slots } = this;
    const keys = this.keys.items;
    slots[slot] = ((id + 1) << 8) | keys[KEY_LENGTH * id];
    for (let at = 1; at < KEY_LENGTH; at++) slots[slot + at] = keys[KEY_LENGTH * id + at];
  }

  /** Rebuilds the slots so that under half are taken, even by `growth` times as many features. */
  private reindex(growth = 1): void {
    const bits = Math.min(24, Math.max(10, Math.ceil(Math.log2(2 * growth * this.size + 1))));
    this.slots = new Int32Array(KEY_LENGTH << bits);
    this.shift = 32 - bits;
    const keys = this.keys.items;
    for (let id = 0, at = 0; id < this.size; id++, at += KEY_LENGTH)
      this.occupy(this.slotOf(keys[at], keys[at + 1], keys[at + 2], keys[at + 3]), id);
  }
}
