import { IntList } from "@woodchuck/core";
import { asPrefix, type Numbering } from "../numbering/numbering";
import { resize, TypeMap } from "../tokens/tokens";
import type { Extractor, ExtractorFactory } from "./extractor";

/** Single words. */
export function wordExtractor(numbering: Numbering): Extractor {
  const keys = new TypeMap((word) => numbering.keyOf(word));
  return (tokens) => (tokens.types === numbering.strings ? tokens.ids : keys.over(tokens));
}

/** Runs of 2 to `order` words. */
export const ngramExtractor: ExtractorFactory = (numbering, { order }) => {
  const wordsOf = wordExtractor(numbering);
  const found = new IntList();
  return (tokens) => {
    const { items: words, length } = wordsOf(tokens);
    const keys = resize(found, (order - 1) * length);
    let count = 0;
    // An order at a time: look-ups that do not wait on each other overlap their cache misses.
    for (let n = 2, shorter = 0; n <= order; n++) {
      const first = count;
      for (let start = 0; start + n <= length; start++) {
        const prefix = n === 2 ? words[start] : asPrefix(keys[shorter + start]);
        keys[count++] = numbering.join(prefix, words[start + n - 1]);
      }
      shorter = first;
    }
    found.length = count;
    return found;
  };
};
