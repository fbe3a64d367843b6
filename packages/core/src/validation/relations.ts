import { indices } from "../arrays/growth";
import { documentKey } from "../metrics/overlap";
import type { Example } from "../models";
import { StringTable } from "../vocabulary/string-table";

/** A number for each example, the same for copies of a document. `keys` carries the numbering between calls. */
export const documentIds = (examples: readonly Example[], keys = new StringTable()) =>
  Int32Array.from(examples, ({ text }) => keys.add(documentKey(text)));

/**
 * Numbers the sets of related examples, by their first member. Examples are related if they share
 * one of `keys`, such as a group or a text, or are both related to a third.
 */
export function relatedSets(
  count: number,
  ...keys: ((example: number) => string | number | undefined)[]
): Int32Array {
  const parents = indices(count);
  const rootOf = (example: number) => {
    while (parents[example] !== example) example = parents[example] = parents[parents[example]];
    return example;
  };
  for (const keyOf of keys) {
    const firsts = new Map<string | number, number>();
    for (let example = 0; example < count; example++) {
      const key = keyOf(example);
      if (key === undefined) continue;
      const first = firsts.get(key);
      if (first === undefined) firsts.set(key, example);
      else {
        const [a, b] = [rootOf(first), rootOf(example)];
        parents[Math.max(a, b)] = Math.min(a, b);
      }
    }
  }
  return parents.map((_, example) => rootOf(example));
}
