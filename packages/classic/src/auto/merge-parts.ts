import type { Part } from "../linear/parts";
import type { Weighting } from "../weighting/weighting";

/** A weight below this share of its feature's largest barely moves a score. Most of logistic regression's are. */
const NEGLIGIBLE = 0.02;

/** The same average in less room and time: parts with one weighting become one, without their negligible weights. */
export function mergeParts(parts: readonly Part[], featureCount: number): Part[] {
  const merged: Part[] = [];
  for (const part of parts) {
    const twin = merged.findIndex(({ weighting }) => alike(weighting, part.weighting));
    if (twin < 0) merged.push(part);
    else merged[twin] = sumOf(merged[twin], part, featureCount);
  }
  return merged.map(withoutNegligible);
}

const same = (a: ArrayLike<number> = [], b: ArrayLike<number> = []) =>
  a.length === b.length && Array.prototype.every.call(a, (value, at) => value === b[at]);

const alike = (a: Weighting, b: Weighting) =>
  a.scheme === b.scheme &&
  same(a.lengths, b.lengths) &&
  same(a.factors, b.factors) &&
  same(a.centres, b.centres);

function sumOf(a: Part, b: Part, featureCount: number): Part {
  const columns = Math.min(a.bias.length, b.bias.length);
  /** Two labels may have a column each, or one for their difference. */
  const add = <Sum extends Float32Array | Float64Array>(
    sum: Sum,
    ...terms: (ArrayLike<number> | undefined)[]
  ) => {
    for (const term of terms) {
      if (!term) continue;
      const paired = term.length > sum.length;
      for (let at = 0; at < sum.length; at++) sum[at] += paired ? term[2 * at + 1] - term[2 * at] : term[at];
    }
    return sum;
  };
  return {
    weighting: a.weighting,
    weights: add(new Float32Array(featureCount * columns), a.weights, b.weights),
    bias: add(new Float64Array(columns), a.bias, b.bias),
    base: (a.base ?? b.base) && add(new Float64Array(columns), a.base, b.base),
  };
}

function withoutNegligible(part: Part): Part {
  const { weights, bias } = part;
  for (let start = 0; start < weights.length; start += bias.length) {
    const end = start + bias.length;
    let largest = 0;
    for (let at = start; at < end; at++) largest = Math.max(largest, Math.abs(weights[at]));
    for (let at = start; at < end; at++) if (Math.abs(weights[at]) < NEGLIGIBLE * largest) weights[at] = 0;
  }
  return part;
}
