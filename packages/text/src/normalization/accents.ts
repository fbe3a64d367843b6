import { toForm } from "./forms";

// The diacritics that scripts share, and the optional vowel points of Hebrew and Arabic. Other marks
// spell words, as in Hindi, Thai and Japanese. A symbol keeps its mark, or ≠ would become =.
const ACCENTS =
  /(?=\p{Mn})[\u0300-\u036f\u0591-\u05c7\u064b-\u0652\u0670\u1dc0-\u1dff\ufe20-\ufe2f\u1ab0-\u1aff](?<!\p{Sm}.)/gu;

// Unicode does not take a stroke off its letter.
const STROKED = "ØøŁłĐđĦħŦŧ";
const UNSTROKED = "OoLlDdHhTt";
const STROKED_LETTER = /* @__PURE__ */ new RegExp(`[${STROKED}]`, "g");

/** `Łódź` gives `Lodz`. The result is decomposed. */
export function stripAccents(text: string): string {
  return toForm(text, "NFD")
    .replace(ACCENTS, "")
    .replace(STROKED_LETTER, (letter) => UNSTROKED[STROKED.indexOf(letter)]);
}
