import { IntList, UNKNOWN, withRoom } from "@woodchuck/core";
import type { FeatureSet } from "../features/feature-set";
import type { BundleSlot } from "../features/plan";
import { OUTSIDE, type TypedTokens, TypeTable } from "../features/type-table";
import type { RowAdder } from "./row-adder";
import { END } from "./row-table";

const LONGEST_KEY = 256;

/** The types of token that one source has shown lately, each with its bundles summed into a score for every tag. */
export class TypeCache implements TypedTokens {
  readonly table: TypeTable;
  /** The type of each of the tokens last read. */
  types = new Int32Array(64);
  readonly slots: readonly BundleSlot[];
  /** For each type, the term of its first slot. */
  private readonly rows = new IntList();
  private readonly known = new Map<string, number>();
  private typeOfId = new Int32Array(1024);

  constructor(
    private readonly featureSet: FeatureSet,
    private readonly adder: RowAdder,
    source: number,
    private readonly addType: (table: TypeTable, text: string) => number,
  ) {
    this.table = new TypeTable(featureSet.plan.attributes[source]);
    this.slots = featureSet.plan.slots.filter((slot) => slot.source === source);
  }

  clear(): void {
    this.table.clear();
    this.rows.clear();
    this.known.clear();
    this.typeOfId.fill(OUTSIDE);
  }

  /** Sets `types` for the texts from `start` up to `end`. Those with one of `ids` need no look-up. */
  read(texts: readonly string[], start: number, end: number, ids?: Int32Array): void {
    const types = (this.types = withRoom(this.types, end - start));
    for (let at = start; at < end; at++) {
      const id = ids ? ids[at] : UNKNOWN;
      if (id >= this.typeOfId.length) this.typeOfId = withRoom(this.typeOfId, id + 1);
      types[at - start] =
        id === UNKNOWN
          ? (this.known.get(texts[at]) ?? this.remember(texts[at]))
          : (this.typeOfId[id] ||= this.addType(this.table, texts[at]));
    }
    if (this.rows.length < this.table.size) this.sumNewTypes();
  }

  /** Writes each slot's term for the `length` tokens last read. A token's lie from `first + token × stride` on. */
  listTerms(length: number, terms: Int32Array, first: number, stride: number): void {
    const { slots, types } = this;
    const rows = this.rows.items;
    for (let slot = 0; slot < slots.length; slot++) {
      for (let token = 0, at = slots[slot].offset; token < length; token++, at++)
        terms[first + token * stride + slot] = rows[at < 0 || at >= length ? OUTSIDE : types[at]] + slot;
    }
  }

  private remember(text: string): number {
    const type = this.addType(this.table, text);
    // A slice of a string can keep the whole of it alive, so the key is a copy.
    if (text.length <= LONGEST_KEY) this.known.set(text.length < 13 ? text : ` ${text}`.slice(1), type);
    return type;
  }

  private sumNewTypes(): void {
    const { featureSet, adder, slots, rows, table } = this;
    for (let type = rows.length; type < table.size; type++) {
      for (let slot = 0; slot < slots.length; slot++) {
        featureSet.bundle(slots[slot], table, type, false, adder.terms);
        adder.terms.push(END);
      }
    }
    const first = adder.keep((table.size - rows.length) * slots.length);
    for (let term = first; rows.length < table.size; term += slots.length) rows.push(term);
  }
}
