import {
  type Arrays,
  indices,
  packNumbers,
  StringTable,
  UNKNOWN,
  unpackNumbers,
  type Utf8Buffer,
} from "@woodchuck/core";
import { damaged, packStrings, unpackStrings } from "../packing";
import { asPrefix, type Numbering } from "./numbering";
import { PairIndex } from "./pair-index";

/** Features that are joined from two strings, or from an earlier feature and one more string. */
export class PairNumbering implements Numbering {
  constructor(
    readonly strings = new StringTable(),
    private readonly pairs = new PairIndex(),
    private readonly learning = true,
  ) {}

  static fromArrays(arrays: Arrays): PairNumbering {
    const strings = unpackStrings(arrays);
    const [firsts, lasts] = [unpackNumbers(arrays, "firsts"), unpackNumbers(arrays, "lasts")];
    if (firsts.length !== lasts.length) throw damaged();
    const pairs = new PairIndex();
    for (let id = 0; id < firsts.length; id++) {
      const first = firsts[id] < strings.size ? firsts[id] : asPrefix(firsts[id] - strings.size);
      const valid = asPrefix(first) < id && lasts[id] < strings.size;
      if (!valid || pairs.lookUp(first, lasts[id], true) !== id) throw damaged();
    }
    return new PairNumbering(strings, pairs, false);
  }

  toArrays(): Arrays {
    const { strings, pairs } = this;
    // Saved prefixes are numbered after the strings.
    const firsts = pairs.firsts.view().map((first) => (first < 0 ? strings.size + asPrefix(first) : first));
    return { ...packStrings(strings), firsts: packNumbers(firsts), lasts: packNumbers(pairs.lasts.view()) };
  }

  get size(): number {
    return this.pairs.size;
  }

  keyOf(text: string): number {
    return this.learning ? this.strings.add(text) : this.strings.idOf(text);
  }

  keyAt(text: Utf8Buffer, start: number, end: number): number {
    return this.strings.lookUp(text, start, end, this.learning);
  }

  join(first: number, last: number): number {
    return first === UNKNOWN || last === UNKNOWN ? UNKNOWN : this.pairs.lookUp(first, last, this.learning);
  }

  partsOf(feature: number): string[] {
    const first = this.pairs.firsts.items[feature];
    const start = first < 0 ? this.partsOf(asPrefix(first)) : [this.strings.at(first)];
    return [...start, this.strings.at(this.pairs.lasts.items[feature])];
  }

  markNeeded(keep: Uint8Array): void {
    const firsts = this.pairs.firsts.items;
    for (let id = this.size - 1; id >= 0; id--)
      if (keep[id] && firsts[id] < 0) keep[asPrefix(firsts[id])] = 1;
  }

  /** A prefix must come before the features that extend it. Strings keep their order, which unordered pairs rely on. */
  select(features: Int32Array): PairNumbering {
    const [firsts, lasts] = [this.pairs.firsts.items, this.pairs.lasts.items];
    const stringIds = new Int32Array(this.strings.size);
    for (let at = 0; at < features.length; at++) {
      stringIds[lasts[features[at]]] = 1;
      if (firsts[features[at]] >= 0) stringIds[firsts[features[at]]] = 1;
    }
    const used = indices(stringIds.length).filter((id) => stringIds[id]);
    used.forEach((oldId, id) => (stringIds[oldId] = id));

    const pairs = new PairIndex();
    const pairIds = new Int32Array(this.size);
    for (let at = 0; at < features.length; at++) {
      const old = features[at];
      const first = firsts[old] < 0 ? asPrefix(pairIds[asPrefix(firsts[old])]) : stringIds[firsts[old]];
      pairIds[old] = pairs.lookUp(first, stringIds[lasts[old]], true);
    }
    return new PairNumbering(this.strings.select(used), pairs, false);
  }
}
