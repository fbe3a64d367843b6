import { type IntList, quote, type StringTable, withRoom } from "@woodchuck/core";
import { type FeatureTable, KEY_LENGTH } from "./feature-table";
import type { Gazetteer } from "./gazetteer";
import { type BundleSlot, type FeaturePlan, planTemplates } from "./plan";
import type { TagLexicon } from "./tag-lexicon";
import { MAX_TERMS, type Template, type Term, termName } from "./templates";
import { gather, NONE, OUTSIDE, type TypedTokens, type TypeTable } from "./type-table";

import type { WordClusters } from "./word-clusters";

/** What attributes are worked out from, besides the token. */
export interface Resources {
  /** The values that are text, such as words and suffixes. The first is that of `OUTSIDE`. */
  readonly strings: StringTable;
  readonly tags?: TagLexicon;

  readonly gazetteer?: Gazetteer;
  readonly clusters?: WordClusters;
}

/** The templates, and the features that they have given. */
export class FeatureSet {
  readonly plan: FeaturePlan;
  private values = new Int32Array(256);

  constructor(
    readonly templates: readonly Template[],
    readonly resources: Resources,
    readonly table: FeatureTable,
  ) {
    this.plan = planTemplates(templates);
  }

  get size(): number {
    return this.table.size;
  }

  /** Appends the features that a token of this type gives in `slot`. */
  bundle(slot: BundleSlot, types: TypeTable, type: number, grow: boolean, features: IntList): void {
    const { table } = this;
    const cells = types.cells.items;
    const row = type * types.width;
    const { templates } = slot;
    for (let index = 0; index < templates.length; index++) {
      const { id, terms, many } = templates[index];
      const a = terms.length > 0 ? cells[row + terms[0].place] : 0;
      if (many) {
        const lists = types.lists.items;
        for (let at = a + 1; at <= a + lists[a]; at++) {
          const feature = lists[at] === NONE ? NONE : table.lookUp(id, lists[at], 0, 0, grow);
          if (feature !== NONE) features.push(feature);
        }
        continue;
      }
      const b = terms.length > 1 ? cells[row + terms[1].place] : 0;
      const c = terms.length > 2 ? cells[row + terms[2].place] : 0;
      const feature = (a | b | c) < 0 ? NONE : table.lookUp(id, a, b, c, grow);
      if (feature !== NONE) features.push(feature);
    }
  }

  /**
   * Writes each joined template's feature, or `NONE`, for each token of the sentence from `start` up to `end`.
   * A token's lie together, from `features[token × stride]` on.
   */
  join(
    sources: readonly TypedTokens[],
    start: number,
    end: number,
    features: Int32Array,
    stride: number,
  ): void {
    const { joins } = this.plan;
    const length = end - start;
    const values = (this.values = withRoom(this.values, MAX_TERMS * length));
    for (let place = 0; place < joins.length; place++) {
      const { id, terms } = joins[place];
      for (let term = 0; term < terms.length; term++)
        gather(sources, terms[term], start, length, values, term * length);
      this.table.lookUpAll(id, values, length, terms.length > 2, features, start * stride + place, stride);
    }
  }

  /** A feature as a person would read it, such as `lower[-1]="the" + suffix3[0]="ing"`. */
  nameOf(feature: number): string {
    const [template, ...values] = this.table.keys.items.subarray(
      KEY_LENGTH * feature,
      KEY_LENGTH * (feature + 1),
    );
    const terms = this.templates[template].map(
      (term, at) => `${termName(term)}=${this.valueName(term, values[at])}`,
    );
    return terms.join(" + ") || "bias";
  }

  private valueName({ kind, offset, isText }: Term, value: number): string {
    const { resources } = this;
    if (value === OUTSIDE) return offset < 0 ? "(start)" : "(end)";
    if (kind === "tags") return resources.tags?.names.at(value) ?? "";
    if (kind === "cluster" || kind === "clusters") return resources.clusters?.nameOf(value) ?? "";
    if (kind === "gazetteer") return resources.gazetteer?.nameOf(value) ?? "";
    return isText ? quote(resources.strings.at(value)) : String(value);
  }
}
