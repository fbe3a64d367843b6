import { isNumber } from "@woodchuck/text";

/** Every vocabulary starts with these, in KenLM's order. */
export const MARKERS: readonly string[] = ["<unk>", "<s>", "</s>"];
export const UNKNOWN_ID = 0;
export const START_ID = 1;
export const END_ID = 2;

/** Unknown words that behave alike. Where a vocabulary has these, they follow the markers. */
export const UNKNOWN_CLASSES: readonly string[] = ["<unk:number>", "<unk:capital>"];
const NUMBER_ID = 3;
const CAPITAL_ID = 4;

export function unknownClassOf(word: string): number {
  if (isNumber(word)) return NUMBER_ID;
  return /^[\p{Lu}\p{Lt}]/u.test(word) ? CAPITAL_ID : UNKNOWN_ID;
}
