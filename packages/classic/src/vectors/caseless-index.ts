import { UNKNOWN, type WordVectors } from "@woodchuck/core";

/** Finds words among the first `limit` whatever their case, as test sets need. The most frequent casing wins. */
export function caselessIndex(vectors: WordVectors, limit: number): (word: string) => number {
  const keyOf = (word: string) => word.normalize("NFC").toLowerCase();
  const ids = new Map<string, number>();
  for (let id = Math.min(limit, vectors.size) - 1; id >= 0; id--) ids.set(keyOf(vectors.wordAt(id)), id);
  return (word) => ids.get(keyOf(word)) ?? UNKNOWN;
}
