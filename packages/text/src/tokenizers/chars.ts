import type { Scanner } from "./scanner";
import { endOfSymbol } from "./words";

/** Every character as a reader sees it, white space too: a letter with its accents, a whole emoji. */
export const scanChars: Scanner = (bytes, start, end, spans) => {
  for (let at = start; at < end;) {
    spans.push(at);
    at = bytes[at] < 0x80 && bytes[at + 1] < 0x80 ? at + 1 : endOfSymbol(bytes, at, end);
    spans.push(at);
  }
};
