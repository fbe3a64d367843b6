import { IntList, LimitError, withRoom } from "@woodchuck/core";
import { MAX_TEMPLATES } from "./templates";
import { NONE } from "./type-table";

/** A key is a template and three values, of which the unused are 0. */
export const KEY_LENGTH = 4;
export const MAX_FEATURES = 2 ** 23 - 1;

/** Its top bits are the best mixed. */
export function hashKey(template: number, a: number, b: number, c: number): number {
  let hash = Math.imul(a ^ (template << 24), 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15) ^ b, 0x85ebca6b);
  return Math.imul(hash ^ (hash >>> 13) ^ c, 0xc2b2ae35);
}

/** Whether a key is one value below 2²⁰, which can index an array and needs no hashing. */
const isDirect = (a: number, b: number, c: number) => ((a >> 20) | b | c) === 0;

/** Numbers features in order of arrival. */
export class FeatureTable {
  size = 0;
  readonly keys = new IntList();
  /** The features before this one can be looked up. The others are indexed at the next look-up. */
  private indexed = 0;
  /** For each template and direct value, the id + 1. */
  private readonly direct = new Array<Int32Array>(MAX_TEMPLATES).fill(new Int32Array(0));
  // A slot is a key with the id + 1 above the template's eight bits, so a look-up reads one cache line.
  private slots = new Int32Array(KEY_LENGTH << 4);
  private shift = 28;
  private hashed = 0;

  /** A table of the given keys, which must differ. */
  constructor(keys = new Int32Array(0)) {
    this.keys.items = keys;
    this.keys.length = keys.length;
    this.size = keys.length / KEY_LENGTH;
  }

  /** The feature's id. A new one is added if `grow`, and else is `NONE`. */
  lookUp(template: number, a: number, b: number, c: number, grow: boolean): number {
    if (this.indexed < this.size) this.catchUp();
    const id = this.find(template, a, b, c);
    return id === NONE && grow ? this.add(template, a, b, c) : id;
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
    ids: Int32Array,
    first: number,
    stride: number,
  ): void {
    if (this.indexed < this.size) this.catchUp();
    const { slots, shift } = this;
    // With no branch on what it reads, this loop's cache misses overlap.
    for (let key = 0; key < count; key++) {
      const hash = hashKey(
        template,
        values[key],
        values[count + key],
        hasThird ? values[2 * count + key] : 0,
      );
      ids[first + key * stride] = slots[(hash >>> shift) << 2];
    }
    for (let key = 0, at = first; key < count; key++, at += stride) {
      const a = values[key];
      const b = values[count + key];
      const c = hasThird ? values[2 * count + key] : 0;
      ids[at] = (a | b | c) < 0 ? NONE : this.find(template, a, b, c);
    }
  }

  /** A copy of some features' keys. */
  keysOf(features: Int32Array): Int32Array<ArrayBuffer> {
    const { items } = this.keys;
    const keys = new Int32Array(KEY_LENGTH * features.length);
    for (let at = 0; at < keys.length; at++) keys[at] = items[KEY_LENGTH * features[at >> 2] + (at & 3)];
    return keys;
  }

  /** Gives an id to a key that the caller knows to be new. */
  append(template: number, a: number, b: number, c: number): number {
    if (this.size === MAX_FEATURES)
      throw new LimitError(`the templates give over ${MAX_FEATURES} features; use fewer that join words`);
    const at = this.keys.length;
    const keys = this.keys.resize(at + KEY_LENGTH);
    keys[at] = template;
    keys[at + 1] = a;
    keys[at + 2] = b;
    keys[at + 3] = c;
    return this.size++;
  }

  private add(template: number, a: number, b: number, c: number): number {
    const id = this.append(template, a, b, c);
    if (isDirect(a, b, c)) {
      this.direct[template] = withRoom(this.direct[template], a + 1);
      this.direct[template][a] = ++this.indexed;
    }
    return id;
  }

  private find(template: number, a: number, b: number, c: number): number {
    if (!isDirect(a, b, c)) return (this.slots[this.slotOf(template, a, b, c)] >> 8) - 1;
    const ids = this.direct[template];
    return a < ids.length ? ids[a] - 1 : NONE;
  }

  private slotOf(template: number, a: number, b: number, c: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = (hashKey(template, a, b, c) >>> this.shift) << 2; ; slot = (slot + 4) & mask) {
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

  private catchUp(): void {
    this.makeRoom();
    const { direct, slots } = this;
    const keys = this.keys.items;
    for (let id = this.indexed, at = KEY_LENGTH * id; id < this.size; id++, at += KEY_LENGTH) {
      const template = keys[at];
      const a = keys[at + 1];
      const b = keys[at + 2];
      const c = keys[at + 3];
      if (isDirect(a, b, c)) {
        direct[template][a] = id + 1;
        continue;
      }
      const slot = this.slotOf(template, a, b, c);
      slots[slot] = ((id + 1) << 8) | template;
      slots[slot + 1] = a;
      slots[slot + 2] = b;
      slots[slot + 3] = c;
    }
    this.indexed = this.size;
  }

  /** Sizes the indexes for the new keys. Under two thirds of the slots will be taken. */
  private makeRoom(): void {
    const { direct } = this;
    const keys = this.keys.items;
    for (let at = KEY_LENGTH * this.indexed; at < this.keys.length; at += KEY_LENGTH) {
      const a = keys[at + 1];
      if (!isDirect(a, keys[at + 2], keys[at + 3])) this.hashed++;
      else if (a >= direct[keys[at]].length) direct[keys[at]] = withRoom(direct[keys[at]], a + 1);
    }
    if (1.5 * KEY_LENGTH * this.hashed < this.slots.length) return;
    const bits = Math.ceil(Math.log2(1.5 * this.hashed + 1));
    this.slots = new Int32Array(KEY_LENGTH << bits);
    this.shift = 32 - bits;
    this.indexed = 0;
  }
}
