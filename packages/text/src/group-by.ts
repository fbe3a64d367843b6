import { indices } from "@woodchuck/core";

/** A stable counting sort of `items` by `keys[item]`. The items of key k start at `first[k]`. */
export function groupBy(keys: Int32Array, keyCount: number, items: Int32Array = indices(keys.length)) {
  const first = new Int32Array(keyCount + 1);
  for (let item = 0; item < keys.length; item++) first[keys[item] + 1]++;
  for (let key = 0; key < keyCount; key++) first[key + 1] += first[key];
  const next = first.slice();
  const order = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) order[next[keys[items[at]]]++] = items[at];
  return { first, order };
}
