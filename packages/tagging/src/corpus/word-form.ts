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

const ANY_DIGIT = /\p{Nd}/u;
/** Seven digits make a telephone number. Fewer, in several words, are mostly dates and scores. */
const SPREAD_NUMBER = /\p{Nd}(?:[\p{Zs}\p{Pd}\u2212\u30fc./()（）．]{0,5}\p{Nd}){6,200}/gu;

export const hasDigit = (word: string) => ANY_DIGIT.test(word);

/** Zeroes numbers that run over several words, such as `555 - 867 - 5309`, where no one word looks private. */
export function withoutSpreadNumbers(words: readonly string[]): readonly string[] {
  let numbers = 0;
  for (let at = 0; at < words.length && numbers < 2; at++) if (hasDigit(words[at])) numbers++;
  if (numbers < 2) return words;
  let masked: string[] | undefined;
  let [at, start] = [0, 0];
  for (const { index, 0: found } of words.join(" ").matchAll(SPREAD_NUMBER)) {
    masked ??= [...words];
    for (; start < index + found.length; start += words[at++].length + 1)
      if (start + words[at].length > index) masked[at] = words[at].replace(DIGIT, "0");
  }
  return masked ?? words;
}
