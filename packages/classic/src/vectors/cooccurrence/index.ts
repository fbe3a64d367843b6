export type { Cooccurrences } from "./count";
export { cooccurrenceOptions } from "./options";
export { type CooccurrenceData, type CountedText, learnFromCooccurrences } from "./pipeline";
export type { ParsedSentence } from "./relations";
export type { RowBlock } from "./row-blocks";
