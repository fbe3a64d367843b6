import { BATCH_LENGTH, findAll } from "./batch-search";
import type { Trie } from "./trie";

/** Some n-grams of one order, as an ARPA file has them. A value may be −∞. */
export interface NgramRows {
  readonly order: number;
  /** `order` ids for each n-gram, oldest word first. */
  readonly ids: Int32Array;
  readonly log10Probabilities: Float32Array;
  /** Absent at the highest order. */
  readonly log10Backoffs: Float32Array | undefined;
}

/** For each n-gram hw of an order: p(w|h), and the index of h′w in the order below. */
interface Resolved {
  readonly probabilities: Float32Array;
  readonly suffixes: Int32Array;
}

/** Every n-gram, from the unigrams up and sorted by ids. An order without n-grams gives no rows. */
export function* walkRows(trie: Trie): Generator<NgramRows, void> {
  const log10 = (values: Float32Array, from: number) => {
    const result = values.slice(from, from + BATCH_LENGTH);
    for (let at = 0; at < result.length; at++) result[at] = trie.log10Of(result[at]);
    return result;
  };
  let resolved: Resolved = { probabilities: trie.levels[0].weights, suffixes: new Int32Array(0) };
  for (const [k, { weights, backoffs }] of trie.levels.entries()) {
    if (trie.interpolated && k > 0) resolved = resolve(trie, k, resolved);
    const path = new Int32Array(k + 1);
    for (let from = 0; from < weights.length; from += BATCH_LENGTH) {
      yield {
        order: k + 1,
        ids: spell(trie, path, from, Math.min(from + BATCH_LENGTH, weights.length)),
        log10Probabilities: log10(trie.interpolated ? resolved.probabilities : weights, from),
        log10Backoffs: k + 1 < trie.levels.length ? log10(backoffs, from) : undefined,
      };
    }
  }
}

/** The words of a stretch of n-grams. `path` holds the index of each prefix of the last one, and only moves on. */
function spell({ levels }: Trie, path: Int32Array, from: number, to: number): Int32Array {
  const order = path.length;
  const ids = new Int32Array((to - from) * order);
  for (let ngram = from, at = 0; ngram < to; ngram++, at += order) {
    ids[at + order - 1] = levels[order - 1].words[(path[order - 1] = ngram)];
    for (let k = order - 2; k >= 0; k--) {
      const { children, words } = levels[k];
      while (children[path[k] + 1] <= path[k + 1]) path[k]++;
      ids[at + k] = words[path[k]];
    }
  }
  return ids;
}

/** Interpolates level k with the one below. A trained model has the suffix of each of its n-grams. */
function resolve(trie: Trie, k: number, below: Resolved): Resolved {
  const { children } = trie.levels[k - 1];
  const { words } = trie.levels[k];
  const probabilities = new Float32Array(words.length);
  const suffixes = k === 1 ? words : new Int32Array(words.length);
  const contexts = new Int32Array(BATCH_LENGTH);
  const shorterContexts = new Int32Array(BATCH_LENGTH);
  for (let from = 0, context = 0; from < words.length; from += BATCH_LENGTH) {
    const batch = words.subarray(from, from + BATCH_LENGTH);
    for (let i = 0; i < batch.length; i++) {
      while (children[context + 1] <= from + i) context++;
      contexts[i] = context;
      if (k > 1) shorterContexts[i] = below.suffixes[context];
    }
    if (k > 1) findAll(trie, k - 1, shorterContexts, batch, suffixes.subarray(from));
    for (let i = 0; i < batch.length; i++)
      probabilities[from + i] = trie.raise(k, contexts[i], from + i, below.probabilities[suffixes[from + i]]);
  }
  return { probabilities, suffixes };
}
