import { decodeUtf8, type IntList } from "@woodchuck/core";
import { widthOf } from "./characters";
import type { Scanner } from "./scanner";

/** Rewrites ascending byte offsets as UTF-16 offsets. */
export function toStringOffsets({ items, length }: IntList, bytes: Uint8Array): void {
  let byte = 0;
  let surplus = 0;
  for (let index = 0; index < length; index++) {
    const offset = items[index];
    // Only a character's first byte counts, but for those that take two UTF-16 units.
    for (; byte < offset; byte++)
      if (bytes[byte] >= 0x80) surplus += bytes[byte] < 0xc0 ? 1 : bytes[byte] >= 0xf0 ? -1 : 0;
    items[index] = offset - surplus;
  }
}

/** Makes a scanner of a tokenizer that needs a string, and appends ascending UTF-16 offsets. */
export function stringScanner(split: (text: string, spans: IntList) => void): Scanner {
  return (bytes, start, end, spans) => {
    const first = spans.length;
    split(decodeUtf8(bytes.subarray(start, end)), spans);
    const { items, length } = spans;
    let byte = start;
    let unit = 0;
    for (let index = first; index < length; index++) {
      while (unit < items[index]) {
        const width = widthOf(bytes[byte]);
        byte += width;
        unit += width === 4 ? 2 : 1;
      }
      items[index] = byte;
    }
  };
}
