import { IntList, UNKNOWN, withRoom } from "@woodchuck/core";
import type { FeatureSet } from "../features/feature-set";
import type { BundleSlot } from "../features/plan";
import { OUTSIDE, type TypedTokens, TypeTable } from "../features/type-table";
import { addWeights, type Weights } from "./weights";

/** A cache is emptied when it passes either limit. */
const MAX_SCORES = 2 ** 23;
const MAX_TYPES = 2 ** 17;
const LONGEST_KEY = 256;

/** The types of token that one source has shown lately, each with its bundles summed into a score for every tag. */
export class TypeCache implements TypedTokens {
  readonly table: TypeTable;
  readonly slots: readonly BundleSlot[];
  /** The type of each of the tokens last read. */
  types = new Int32Array(64);
  /** types × slots × tags. */
  scores = new Float32Array(1024);
  private readonly known = new Map<string, number>();
  private typeOfId = new Int32Array(1024);
  private readonly features = new IntList();

  constructor(
    private readonly featureSet: FeatureSet,
    private readonly weights: Weights,
    source: number,
    private readonly addType: (table: TypeTable, text: string) => number,
  ) {
    this.table = new TypeTable(featureSet.plan.attributes[source]);
    this.slots = featureSet.plan.slots.filter((slot) => slot.source === source);
    this.sum(OUTSIDE);
  }

  /** Sets `types` for the texts from `start` up to `end`. Those with one of `ids` need no look-up. */
  read(texts: readonly string[], start: number, end: number, ids?: Int32Array): void {
    const { table, known } = this;
    if (table.size > MAX_TYPES || table.size * this.slots.length * this.weights.tagCount > MAX_SCORES) {
      table.clear();
      known.clear();
      this.typeOfId.fill(OUTSIDE);
    }
    const types = (this.types = withRoom(this.types, end - start));
    for (let at = start; at < end; at++) {
      const id = ids ? ids[at] : UNKNOWN;
      if (id >= this.typeOfId.length) this.typeOfId = withRoom(this.typeOfId, id + 1);
      types[at - start] =
        id === UNKNOWN
          ? (known.get(texts[at]) ?? this.remember(texts[at]))
          : (this.typeOfId[id] ||= this.add(texts[at]));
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
    const { featureSet, weights, slots, features, table } = this;
    const length = slots.length * weights.tagCount;
    let row = type * length;
    const scores = (this.scores = withRoom(this.scores, row + length).fill(0, row, row + length));
    for (const slot of slots) {
      features.clear();
      featureSet.bundle(slot, table, type, false, features);
      for (let at = 0; at < features.length; at++) addWeights(weights, features.items[at], scores, row);
      row += weights.tagCount;
    }
  }
}
