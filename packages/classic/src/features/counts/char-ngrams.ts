import { IntList, UNKNOWN, Utf8Buffer } from "@woodchuck/core";
import { TypeMap } from "../tokens/tokens";
import type { ExtractorFactory } from "./extractor";

const continuesCharacter = (byte: number) => (byte & 0xc0) === 0x80;

/**
 * Runs of `minChars` to `chars` code points in each token, with a space on either side of it. A token
 * that is too short for a length counts once, whole, as in scikit-learn's `char_wb`.
 */
export const charExtractor: ExtractorFactory = (numbering, { minChars, chars }) => {
  /** For each type, the number of its keys and then the keys. */
  const lists = new IntList();
  const utf8 = new Utf8Buffer();
  const bounds = new IntList();
  const found = new IntList();

  function listKeys(token: string): number {
    const { bytes, length: byteCount } = utf8.write(` ${token} `);
    bounds.clear();
    for (let at = 0; at < byteCount; at++) if (!continuesCharacter(bytes[at])) bounds.push(at);
    const length = bounds.length;
    bounds.push(byteCount);

    const head = lists.length;
    lists.push(0);
    for (let n = Math.min(minChars, length); n <= Math.min(chars, length); n++) {
      for (let start = 0; start + n <= length; start++) {
        const key = numbering.keyAt(utf8, bounds.items[start], bounds.items[start + n]);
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
    const keys = found.resize(total);
    for (let at = 0, count = 0; at < length; at++) {
      const last = items[at] + listed[items[at]];
      for (let from = items[at] + 1; from <= last; from++) keys[count++] = listed[from];
    }
    return found;
  };
};
