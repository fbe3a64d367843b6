export const UNKNOWN_MARKER = "<unk>";

const MARKERS = [UNKNOWN_MARKER, "<s>", "</s>"];
const LESS_THAN = 0x3c;
const BLANK = 0x20;

interface Marker {
  readonly start: number;
  readonly end: number;
  readonly isUnknown: boolean;
}

/** The first `<unk>`, `<s>` or `</s>` in a range. With `alone`, one inside a longer word does not count. */
export function findMarker(bytes: Uint8Array, from: number, to: number, alone: boolean): Marker | undefined {
  for (let start = from; start < to; start++) {
    if (bytes[start] !== LESS_THAN) continue;
    const marker = MARKERS.find((text) => start + text.length <= to && spells(bytes, start, text));
    if (!marker) continue;
    const end = start + marker.length;
    if (alone && ((start > from && bytes[start - 1] > BLANK) || (end < to && bytes[end] > BLANK))) continue;
    if (marker === UNKNOWN_MARKER) return { start, end, isUnknown: true };
    // The space that sets a marker off from its sentence would be a token of its own among characters.
    if (start === from && end < to && bytes[end] === BLANK) return { start, end: end + 1, isUnknown: false };
    return { start: start > from && bytes[start - 1] === BLANK ? start - 1 : start, end, isUnknown: false };
  }
  return undefined;
}

function spells(bytes: Uint8Array, at: number, ascii: string): boolean {
  for (let index = 0; index < ascii.length; index++)
    if (bytes[at + index] !== ascii.charCodeAt(index)) return false;
  return true;
}
