import type { StringTable } from "@woodchuck/core";
import { WordIndex } from "@woodchuck/text";

/** The words within two edits of `word`, nearest and then most frequent first. */
export function nearSpellings(words: StringTable, word: string, count: number): string[] {
  const index = new WordIndex(Array.from({ length: words.size }, (_, id) => words.at(id)));
  return index.nearest(word, { top: count }).map((near) => near.word);
}
