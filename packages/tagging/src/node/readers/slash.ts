import { DataError, quote, type TaggedSentence } from "@woodchuck/core";

/** Reads `The/DT dog/NN`. The last slash counts, so `1/2/CD` is a word with a slash in it. */
export function parseSlashed(line: string, where: () => string): TaggedSentence {
  const [words, tags]: string[][] = [[], []];
  for (const item of line.trim().split(/[ \t]+/)) {
    const slash = item.lastIndexOf("/");
    if (slash < 1 || slash === item.length - 1)
      throw new DataError(`${where()}: expected word/TAG, not ${quote(item)}`);
    // The Penn Treebank escapes the slashes of a word.
    words.push(item.slice(0, slash).replaceAll("\\/", "/"));
    tags.push(item.slice(slash + 1));
  }
  return { words, tags };
}
