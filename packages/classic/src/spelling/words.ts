/** Longer words are neither learned nor corrected. */
export const MAX_WORD_LENGTH = 48;

/** The form in which words are counted and compared. */
export function keyOf(word: string): string {
  const lower = word.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  // A capital İ lowers to an i with a second dot.
  return lower.replaceAll("i\u0307", "i").replaceAll("\u00ad", "").replaceAll("’", "'").normalize("NFC");
}

export type Casing = "lower" | "capital" | "upper" | "mixed";

export function casingOf(word: string): Casing {
  if (word === word.toLowerCase()) return "lower";
  if (/^[\p{Lu}\p{Lt}][^\p{Lu}]*$/u.test(word)) return "capital";
  return word === word.toUpperCase() ? "upper" : "mixed";
}

/** Writes a correction as the word that it replaces was written: its capitals, apostrophes and Unicode form. */
export function writtenLike(typed: string, correction: string): string {
  const casing = casingOf(typed);
  let word = correction;
  if (casing === "upper") word = word.toUpperCase();
  else if (casing === "capital")
    word = word.replace(/^./u, (first) => (typed[0] === "İ" && first === "i" ? "İ" : first.toUpperCase()));
  if (typed.includes("’")) word = word.replaceAll("'", "’");
  return typed === typed.normalize("NFC") ? word : word.normalize("NFD");
}
