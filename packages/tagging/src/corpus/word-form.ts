import { replacePrivate } from "@woodchuck/text";

const MAY_CHANGE = /[^ -~]|@|\d\D{0,3}\d\D{0,3}\d\D{0,3}\d\D{0,3}\d/;
const DIGIT = /\p{Nd}/gu;

// The stand-ins keep the look of what they replace, which is all that a tagger can learn from it.
const standIn = (found: string) => (/[@＠]/.test(found) ? "name@example.com" : found.replace(DIGIT, "0"));

/** A word as a model holds it and looks it up: composed, and with `redact`, without addresses and long numbers. */
export function formOf(word: string, redact: boolean): string {
  if (!MAY_CHANGE.test(word)) return word;
  const composed = word.normalize("NFC");
  return redact ? replacePrivate(composed, standIn) : composed;
}
