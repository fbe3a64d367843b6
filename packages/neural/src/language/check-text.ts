import { DataError, quote } from "@woodchuck/core";

const FILE_NAME = /^\S+\.(txt|text|md|csv|tsv|jsonl?|gz)$/i;

/** A string is one passage, as for every trainer, but nobody means to train a network on a file's name. */
export function checkText(subject: string, text: unknown): void {
  if (typeof text === "string") {
    if (!FILE_NAME.test(text)) return;
    throw new DataError(
      `${subject} looks like a file's name, and a string is taken as the text itself; pass readCorpus(${quote(text)})`,
    );
  }
  if (typeof text === "object" && text && (Symbol.iterator in text || Symbol.asyncIterator in text)) return;
  const found = text === null ? "null" : typeof text;
  throw new DataError(`${subject} must be a string or an iterable of strings, not ${found}`);
}
