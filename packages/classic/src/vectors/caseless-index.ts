import { UNKNOWN, type WordVectors } from "@woodchuck/core";
import { RARE_TOKEN } from "@woodchuck/text";

/** Finds words among the first `limit` whatever their case, as test sets need. The most frequent casing wins. */
export function caselessIndex(vectors: WordVectors, limit: number) {
  const keyOf = (word: string) => word.normalize("NFC").toLowerCase();
  const ids = new Map<string, number>();
  for (let id = Math.min(limit, vectors.size) - 1; id >= 0; id--) ids.set(keyOf(vectors.wordAt(id)), id);
  const ofSpelling = (word: string) => ids.get(keyOf(word)) ?? UNKNOWN;
  return {
    ofId: (id: number) => ofSpelling(vectors.wordAt(id)),
    /** A test's word gets the model's preprocessing, such as stemming. The rare class does not cover it. */
    ofWord: (word: string) => {
      const id = vectors.idOf(word);
      return ofSpelling(id === UNKNOWN || vectors.wordAt(id) === RARE_TOKEN ? word : vectors.wordAt(id));
    },
  };
}
