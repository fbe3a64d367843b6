import { isArpaFile } from "@woodchuck/classic/node";
import { DataError, quote } from "@woodchuck/core";
import { displayName, isModelFile, readLines, STDIN } from "@woodchuck/core/node";
import { openLanguageModel } from "./models";

/** A fixed vocabulary: a word on each line, perhaps with a count or an id after it, or a language model's tokens. */
export async function readWordList(path: string, options: { encoding?: string }): Promise<string[]> {
  if (path !== STDIN && ((await isModelFile(path)) || (await isArpaFile(path)))) {
    const { vocabulary } = await openLanguageModel(path, {});
    return Array.from({ length: vocabulary.size }, (_, id) => vocabulary.tokenAt(id));
  }
  const words: string[] = [];
  for await (const { text, line } of readLines(path, { encoding: options.encoding })) {
    const [word, ...rest] = text.split(/\p{White_Space}+/u).filter((field) => field !== "");
    if (rest.some((field) => Number.isNaN(Number(field))))
      throw new DataError(`${displayName(path)}, line ${line}: expected one word, not ${quote(text)}`);
    if (word !== undefined) words.push(word);
  }
  if (words.length === 0) throw new DataError(`${displayName(path)} has no words`);
  return words;
}
