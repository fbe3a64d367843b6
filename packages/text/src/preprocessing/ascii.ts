import type { Utf8Buffer } from "@woodchuck/core";

/**
 * Puts ASCII text in lower case in place, if asked to. The same pass tells whether it has a byte from
 * `0` to `@`. Without one it has nothing to redact.
 */
export function foldAscii({ view, length }: Utf8Buffer, lowercase: boolean): boolean {
  const caseBits = lowercase ? 0x20202020 : 0;
  let found = 0;
  view.setInt32(length, 0);
  // Four bytes at a time. Adding 0x80 − n to an ASCII byte sets its top bit if it is n or more.
  for (let at = 0; at < length; at = (at + 4) | 0) {
    const word = view.getInt32(at, true);
    const fromA = (word + 0x3f3f3f3f) | 0;
    found |= (word + 0x50505050) & ~fromA;
    view.setInt32(at, word | (((fromA & ~(word + 0x25252525)) >> 2) & caseBits), true);
  }
  return (found & 0x80808080) !== 0;
}
