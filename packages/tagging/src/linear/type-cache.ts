import { IntList, UNKNOWN, withRoom } from "@woodchuck/core";
import type { FeatureSet } from "../features/feature-set";
import type { BundleSlot } from "../features/plan";
import { OUTSIDE, type TypedTokens, TypeTable } from "../features/type-table";
import type { RowAdder } from "./row-adder";

const LONGEST_KEY = 256;

/** The types of token that one source has shown lately, each with its bundles summed into a score for every tag. */
export class TypeCache implements TypedTokens {
  readonly table: TypeTable;
  /** The type of each of the tokens last read. */
  types = new Int32Array(64);
  private readonly slots: readonly BundleSlot[];
  /** For each type, the row of its first slot. */
  private readonly rows = new IntList();
  private readonly known = new Map<string, number>();
  private typeOfId = new Int32Array(1024);
  private readonly features = new IntList();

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
    if (this.rows.length === 0) this.sum(OUTSIDE);
    const types = (this.types = withRoom(this.types, end - start));
    for (let at = start; at < end; at++) {
      const id = ids ? ids[at] : UNKNOWN;
      if (id >= this.typeOfId.length) this.typeOfId = withRoom(this.typeOfId, id + 1);
      types[at - start] =
        id === UNKNOWN
          ? (this.known.get(texts[at]) ?? this.remember(texts[at]))
          : (this.typeOfId[id] ||= this.add(texts[at]));
    }
  }

  /** Gives the adder the rows of one of the `length` tokens last read. */
  addRows(token: number, length: number): void {
    const { slots, types, adder } = this;
    const rows = this.rows.items;
    for (let slot = 0; slot < slots.length; slot++) {
      const at = token + slots[slot].offset;
      adder.addRow(rows[at < 0 || at >= length ? OUTSIDE : types[at]] + slot * adder.pitch);
    }
  }

  private remember(text: string): number {
    const type = this.add(text);
    // A slice of a string can keep the whole of it alive, so the key is a copy.
    if (text.length <= LONGEST_KEY) this.known.set(text.length < 13 ? text : ` ${text}`.slice(1), type);
    return type;
  }

  private add(text: string): number {
    const type = this.addType(this.table, text);
    this.sum(type);
    return type;
  }

  private sum(type: number): void {
    const { featureSet, adder, slots, features, table } = this;
    for (let slot = 0; slot < slots.length; slot++) {
      features.clear();
      featureSet.bundle(slots[slot], table, type, false, features);
      for (let at = 0; at < features.length; at++) adder.addFeature(features.items[at]);
      const row = adder.keep();
      if (slot === 0) this.rows.push(row);
    }
  }
}
