import { BATCH_LENGTH, batchSearch } from "./batch-search";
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

/** Every n-gram, from the unigrams up. Those with one context come together. An empty order gives no rows. */
export function* walkRows(trie: Trie): Generator<NgramRows, void> {
  let resolved: Resolved | undefined;
  for (const [k, level] of trie.levels.entries()) {
    if (trie.form.interpolated && k > 0) resolved = resolve(trie, k, resolved);
    const path = new Int32Array(k + 1);
    for (let from = 0; from < level.size; from += BATCH_LENGTH) {
      const count = Math.min(BATCH_LENGTH, level.size - from);
      const log10Probabilities = new Float32Array(count);
      const log10Backoffs = level.isHighest ? undefined : new Float32Array(count);
      for (let i = 0; i < count; i++) {
        log10Probabilities[i] = trie.log10Of(
          resolved ? resolved.probabilities[from + i] : level.weight(from + i),
        );
        if (log10Backoffs) log10Backoffs[i] = trie.log10Of(level.backoff(from + i));
      }
      yield { order: k + 1, ids: spell(trie, path, from, count), log10Probabilities, log10Backoffs };
    }
  }
}

/** The words of a stretch of n-grams. `path` holds the index of each prefix of the last one, and only moves on. */
function spell({ levels, keys }: Trie, path: Int32Array, from: number, count: number): Int32Array {
  const order = path.length;
  const ids = new Int32Array(count * order);
  for (let i = 0; i < count; i++) {
    path[order - 1] = from + i;
    for (let k = order - 1; k > 0; k--) {
      ids[i * order + k] = keys.idOf(levels[k].key(path[k]));
      while (levels[k - 1].firstChild(path[k - 1] + 1) <= path[k]) path[k - 1]++;
    }
    ids[i * order] = path[0];
  }
  return ids;
}

/** Interpolates level k with the one `below`, which for the unigrams needs no resolving. */
function resolve(trie: Trie, k: number, below: Resolved | undefined): Resolved {
  const [parents, level] = trie.levels.slice(k - 1);
  const probabilities = new Float32Array(level.size);
  const suffixes = new Int32Array(level.isHighest ? 0 : level.size);
  const contexts = new Int32Array(BATCH_LENGTH);
  const lower = new Float32Array(BATCH_LENGTH);
  const search = batchSearch();
  const { found } = search;
  for (let from = 0, context = 0; from < level.size; from += BATCH_LENGTH) {
    const count = Math.min(BATCH_LENGTH, level.size - from);
    for (let i = 0; i < count; i++) {
      while (parents.firstChild(context + 1) <= from + i) context++;
      contexts[i] = context;
      search.keys[i] = level.key(from + i);
      if (below) search.contexts[i] = below.suffixes[context];
      else lower[i] = parents.weight((found[i] = trie.keys.idOf(search.keys[i])));
    }
    if (below) {
      found.fill(0);
      search.run(trie, k - 1, count);
      for (let i = 0; i < count; i++) lower[i] = below.probabilities[found[i]];
    }
    for (let i = 0; i < count; i++) probabilities[from + i] = trie.raise(k, contexts[i], from + i, lower[i]);
    if (!level.isHighest) suffixes.set(found.subarray(0, count), from);
  }
  return { probabilities, suffixes };
}
