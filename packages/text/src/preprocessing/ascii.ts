import type { Utf8Buffer } from "@woodchuck/core";

// These work on four bytes at a time. Adding 0x80 − n to an ASCII byte sets its top bit if it is n or more.
const TOP_BITS = 0x80808080 | 0;
const between = (word: number, fromAddend: number, pastAddend: number) =>
  (word + fromAddend) & ~(word + pastAddend) & TOP_BITS;

/** Puts ASCII text in lower case in place. */
export function lowercaseAscii({ view, length }: Utf8Buffer): void {
  view.setInt32(length, 0);
  for (let at = 0; at < length; at += 4) {
    const word = view.getInt32(at, true);
    view.setInt32(at, word | (between(word, 0x3f3f3f3f, 0x25252525) >>> 2), true);
  }
}

/** Whether ASCII text has a byte from `0` to `@`. Without one it has nothing to redact. */
export function mayBePrivate({ view, length }: Utf8Buffer): boolean {
  view.setInt32(length, 0);
  for (let at = 0; at < length; at += 4)
    if (between(view.getInt32(at, true), 0x50505050, 0x3f3f3f3f) !== 0) return true;
  return false;
}
