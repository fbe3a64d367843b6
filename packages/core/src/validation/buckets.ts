import { indices } from "../arrays/growth";

/** Positions sorted by key. Those with key `k` are `members[starts[k]]` up to `members[starts[k + 1]]`. */
export interface Buckets {
  readonly starts: Int32Array;
  readonly members: Int32Array;
}

/** A counting sort of positions by their keys, which are numbered from 0. Equals stay in `order`. */
export function bucketsOf(keys: Int32Array, order = indices(keys.length)): Buckets {
  let highest = -1;
  for (let at = 0; at < keys.length; at++) highest = Math.max(highest, keys[at]);
  const starts = new Int32Array(highest + 2);
  for (let at = 0; at < order.length; at++) starts[keys[order[at]] + 1]++;
  for (let key = 0; key <= highest; key++) starts[key + 1] += starts[key];
  const next = starts.slice();
  const members = new Int32Array(order.length);
  for (let at = 0; at < order.length; at++) members[next[keys[order[at]]]++] = order[at];
  return { starts, members };
}
