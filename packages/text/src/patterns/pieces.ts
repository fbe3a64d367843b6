/** Scripts that put no space around a number or an address, and Hangul, whose particles attach to them. */
export const UNSPACED = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\u30fc\\p{sc=Thai}\\p{sc=Hangul}]";

/** A character that would make its neighbour part of a longer word. */
export const IN_WORD = `(?:(?!${UNSPACED})[\\p{L}\\p{M}\\p{N}_])`;

/** A global Unicode expression that is built at its first use, so that importing it costs nothing. */
export function lazyRegex(source: () => string): () => RegExp {
  let regex: RegExp | undefined;
  return () => (regex ??= new RegExp(source(), "gu"));
}
