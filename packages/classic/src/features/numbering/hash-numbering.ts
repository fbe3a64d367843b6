import { type Arrays, IntList, packNumbers, UNKNOWN, unpackNumbers, Utf8Buffer } from "@woodchuck/core";
import { damaged } from "../packing";
import type { Numbering } from "./numbering";
import { hashPair } from "./pair-index";

/** Keys have 30 bits, so that `asPrefix` of one is still a small integer. */
const KEY_MASK = 2 ** 30 - 1;

/** The hashing trick (Weinberger et al. 2009), without signs. Only buckets that training met are features. */
export class HashNumbering implements Numbering {
  private readonly buckets = new IntList();
  private readonly scratch = new Utf8Buffer();
  /** The id + 1 of each bucket's feature. */
  private readonly features: Int32Array;

  /** Without `buckets`, it learns them. */
  constructor(
    private readonly bits: number,
    buckets?: Int32Array,
    private readonly learning = !buckets,
  ) {
    this.features = new Int32Array(buckets?.length === 0 ? 0 : 2 ** bits);
    for (const bucket of buckets ?? []) {
      if (this.features[bucket] !== 0) throw damaged();
      this.add(bucket);
    }
  }

  static fromArrays(arrays: Arrays, bits: number): HashNumbering {
    return new HashNumbering(bits, unpackNumbers(arrays, "buckets"));
  }

  toArrays(): Arrays {
    return { buckets: packNumbers(this.buckets.view()) };
  }

  get size(): number {
    return this.buckets.length;
  }

  keyOf(text: string): number {
    return this.keyAt(this.scratch.write(text), 0, this.scratch.length);
  }

  /** FNV-1a, mixed once more because its low bits are weak. */
  keyAt({ bytes }: Utf8Buffer, start: number, end: number): number {
    let hash = 0x811c9dc5;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
    return hashPair(hash, end - start) & KEY_MASK;
  }

  join(first: number, last: number): number {
    return first === UNKNOWN || last === UNKNOWN ? UNKNOWN : hashPair(first, last) & KEY_MASK;
  }

  resolve({ items, length }: IntList): void {
    const { features } = this;
    for (let at = 0; at < length; at++) {
      if (items[at] === UNKNOWN) continue;
      const bucket = items[at] & (features.length - 1);
      if (features[bucket] === 0 && this.learning) this.add(bucket);
      items[at] = features[bucket] - 1;
    }
  }

  partsOf(): undefined {
    return undefined;
  }

  select(features: Int32Array): HashNumbering {
    return new HashNumbering(
      this.bits,
      features.map((feature) => this.buckets.items[feature]),
    );
  }

  private add(bucket: number): void {
    this.buckets.push(bucket);
    this.features[bucket] = this.size;
  }
}
