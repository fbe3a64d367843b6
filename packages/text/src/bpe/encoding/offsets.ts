import type { BpeSettings } from "../definition";

/**
 * Rewrites each token's byte offsets as offsets into the string. A token may hold part of a
 * character, so a start moves back to the edge of its character, and an end moves on.
 */
export function widenToCharacters(spans: Int32Array, bytes: Uint8Array, length: number): void {
  let byte = 0;
  // The UTF-16 length of the characters that start before `byte`, and of the last of them.
  let units = 0;
  let lastUnits = 0;
  for (let index = 0; index < spans.length; index++) {
    for (; byte < spans[index]; byte++)
      if (!continuesCharacter(bytes[byte])) units += lastUnits = bytes[byte] >= 0xf0 ? 2 : 1;
    const startsInside = index % 2 === 0 && byte < length && continuesCharacter(bytes[byte]);
    spans[index] = startsInside ? units - lastUnits : units;
  }
}

const continuesCharacter = (byte: number) => (byte & 0xc0) === 0x80;

/** Takes the spaces off both ends of each span of `text`. */
export function trimSpans(spans: Int32Array, text: string, which: BpeSettings["trimOffsets"]): void {
  if (which === "none") return;
  for (let index = 0; index < spans.length; index += 2) {
    let start = spans[index];
    let end = spans[index + 1];
    while (start < end && text[start] === " ") start++;
    if (which === "inner" && spans[index] === 0 && start === 1) start = 0;
    while (end > start && text[end - 1] === " ") end--;
    spans[index] = start;
    spans[index + 1] = end;
  }
}
