import { classAt, SPACE, widthOf } from "./characters";
import type { Scanner } from "./scanner";

/** Splits at Unicode white space. */
export const scanWhitespace: Scanner = (bytes, start, end, spans) => {
  let tokenStart = start;
  for (let at = start; at < end;) {
    const byte = bytes[at];
    if (byte > 0x20 && byte < 0x80) {
      at++;
      continue;
    }
    const next = at + widthOf(byte);
    if (byte === 0x20 || classAt(bytes, at) === SPACE) {
      if (at > tokenStart) {
        spans.push(tokenStart);
        spans.push(at);
      }
      tokenStart = next;
    }
    at = next;
  }
  if (end > tokenStart) {
    spans.push(tokenStart);
    spans.push(end);
  }
};
