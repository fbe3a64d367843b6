import { DataError, type Sentence, type TaggedSentence } from "@woodchuck/core";

function isStrings(value: unknown, length?: number): boolean {
  if (!Array.isArray(value) || value.length !== (length ?? value.length)) return false;
  for (const item of value) if (typeof item !== "string") return false;
  return true;
}

/** What is wrong with a sentence that should have `columnCount` columns, if anything. */
export function faultOf(sentence: Sentence, columnCount: number): string | undefined {
  if (!isStrings((sentence as Sentence | null)?.words)) return "needs words, as a list of strings";
  if (columnCount === 0) return undefined;
  const { words, columns = [] } = sentence;
  if (columns.length !== columnCount)
    return `has ${columns.length} feature columns, and the model reads ${columnCount}`;
  if (!columns.every((column) => isStrings(column, words.length)))
    return "needs a string for each word in each column";
  return undefined;
}

export function checkTagged(sentence: TaggedSentence, columnCount: number, number: number): void {
  const fault =
    faultOf(sentence, columnCount) ??
    (isStrings(sentence.tags, sentence.words.length) ? undefined : "needs tags, with a string for each word");
  if (fault) throw new DataError(`sentence ${number} ${fault}`);
}
