import { IntList, UNKNOWN } from "@woodchuck/core";
import { resize, TypeMap } from "../tokens/tokens";
import type { ExtractorFactory } from "./extractor";

/**
 * Runs of `minChars` to `chars` code points in each token, with a space on either side of it. A token
 * that is too short for a length counts once, whole, as in scikit-learn's `char_wb`.
 */
export const charExtractor: ExtractorFactory = (numbering, { minChars, chars }) => {
  /** For each type, the number of its keys and then the keys. */
  const lists = new IntList();
  const bounds = new IntList();
  const found = new IntList();

  function listKeys(token: string): number {
    const padded = ` ${token} `;
    bounds.clear();
    for (let at = 0; at < padded.length; at += (padded.codePointAt(at) ?? 0) > 0xffff ? 2 : 1)
      bounds.push(at);
    const length = bounds.length;
    bounds.push(padded.length);

    const head = lists.length;
    lists.push(0);
    for (let n = Math.min(minChars, length); n <= Math.min(chars, length); n++) {
      for (let start = 0; start + n <= length; start++) {
        const key = numbering.keyOf(padded.slice(bounds.items[start], bounds.items[start + n]));
        if (key !== UNKNOWN) lists.push(key);
      }
    }
    lists.items[head] = lists.length - head - 1;
    return head;
  }

  const heads = new TypeMap(listKeys, () => lists.clear());
  return (tokens) => {
    const { items, length } = heads.over(tokens);
    const listed = lists.items;
    let total = 0;
    for (let at = 0; at < length; at++) total += listed[items[at]];
    const keys = resize(found, total);
    for (let at = 0, count = 0; at < length; at++) {
      const last = items[at] + listed[items[at]];
      for (let from = items[at] + 1; from <= last; from++) keys[count++] = listed[from];
    }
    return found;
  };
};
