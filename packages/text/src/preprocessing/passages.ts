import { DataError, quote, type Source } from "@woodchuck/core";

const FILE_NAME = /^\S+\.(txt|text|md|csv|tsv|jsonl?|gz)$/i;

/** Refuses what is no corpus. Nobody means to train on a file's name. */
export function checkCorpus(subject: string, text: unknown): void {
  if (typeof text === "string") {
    if (text.length > 4096 || !FILE_NAME.test(text)) return;
    throw new DataError(
      `${subject} looks like a file's name, and a string is taken as the text itself; pass readCorpus(${quote(text)})`,
    );
  }
  if (typeof text === "object" && text && (Symbol.iterator in text || Symbol.asyncIterator in text)) return;
  const found = text === null ? "null" : typeof text;
  throw new DataError(`${subject} must be a string or an iterable of strings, not ${found}`);
}

/** The passages of a corpus. A string is iterable too, but it is one passage and not its characters. */
export async function* checkedPassages(passages: Source<string>): AsyncGenerator<string> {
  checkCorpus("the text", passages);
  for await (const passage of typeof passages === "string" ? [passages] : passages) {
    if (typeof passage !== "string")
      throw new DataError(`a corpus is made of strings, but this one holds ${typeof passage}`);
    yield passage;
  }
}
