import type { FeatureSet } from "./feature-set";
import { hashKey } from "./feature-table";
import { gather, NONE, type TypedTokens } from "./type-table";

/**
 * Numbers the features that the joined templates give in a training corpus, a template at a time. Its table holds
 * only the first token with each key, so it is small, never grows, and serves every template.
 */
export class JoinNumberer {
  private readonly values: Int32Array[];
  private readonly slots: Int32Array;

  /** `tokenJoins` gets a row for each token. */
  constructor(
    private readonly set: FeatureSet,
    private readonly sources: readonly TypedTokens[],
    private readonly starts: Int32Array,
    private readonly tokenJoins: Int32Array,
  ) {
    const tokenCount = starts[starts.length - 1];
    this.values = [0, 1, 2].map(() => new Int32Array(tokenCount));
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * tokenCount + 2)));
  }

  add(place: number): void {
    const { sources, starts, values } = this;
    const { terms } = this.set.plan.joins[place];
    terms.forEach((term, index) => {
      for (let at = 0; at + 1 < starts.length; at++)
        gather(sources, term, starts[at], starts[at + 1] - starts[at], values[index], starts[at]);
    });
    values.at(terms.length)?.fill(0);
    this.number(place, values[0], values[1], values[2], this.slots.fill(NONE));
  }

  private number(place: number, as: Int32Array, bs: Int32Array, cs: Int32Array, slots: Int32Array): void {
    const { tokenJoins } = this;
    const { table, plan } = this.set;
    const { id } = plan.joins[place];
    const stride = plan.joins.length;
    const shift = Math.clz32(slots.length) + 1;
    for (let token = 0; token < as.length; token++) {
      const a = as[token];
      const b = bs[token];
      const c = cs[token];
      let feature = NONE;
      for (let slot = hashKey(id, a, b, c) >>> shift; (a | b | c) >= 0 && feature === NONE;) {
        const first = slots[slot];
        if (first === NONE) {
          slots[slot] = token;
          feature = table.append(id, a, b, c);
        } else if (as[first] === a && bs[first] === b && cs[first] === c)
          feature = tokenJoins[first * stride + place];
        else slot = (slot + 1) & (slots.length - 1);
      }
      tokenJoins[token * stride + place] = feature;
    }
  }
}
