import { BATCH_LENGTH, batchSearch } from "./batch-search";
import { BACKOFF, type Level, WEIGHT } from "./level";
import type { NgramState, Trie } from "./trie";

/** Where scoring starts, and the state that it returns to after each `endId`. */
export interface Course {
  readonly after: NgramState;
  readonly start: NgramState;
  readonly endId: number;
}

let scorer: ReturnType<typeof createScorer> | undefined;

/** Scores a run of sentences an order at a time, so that the look-ups of many words overlap. */
export const scoreInBatches = (trie: Trie, ids: Int32Array, course: Course) =>
  (scorer ??= createScorer())(trie, ids, course);

function createScorer() {
  const { contexts, keys, found, run } = batchSearch();
  const scores = new Float64Array(BATCH_LENGTH);

  function scoreUnigrams({ levels, keys: wordKeys }: Trie, ids: Int32Array): void {
    const { floats, width } = levels[0];
    for (let i = 0; i < ids.length; i++) keys[i] = wordKeys.keyOf((found[i] = ids[i]));
    for (let i = 0; i < ids.length; i++) scores[i] = floats[width * found[i] + WEIGHT];
  }

  /** The n-gram that ends at one word is the context of the next. Gives the context after the last. */
  function takeContexts(count: number, first: number, endKey: number, atStart: number): number {
    let context = first;
    for (let i = 0; i < count; i++) {
      contexts[i] = context;
      context = keys[i] === endKey ? atStart : found[i];
    }
    return context;
  }

  /** `Trie.raise` for the interpolated form, without its branches, which are hard to predict. */
  function interpolate(parents: Level, { floats, width }: Level, count: number): void {
    const { floats: parentFloats, width: parentWidth } = parents;
    for (let i = 0; i < count; i++) {
      if (contexts[i] < 0) continue;
      const missing = found[i] >> 31;
      const weight = floats[width * (found[i] & ~missing) + WEIGHT] * (missing + 1);
      scores[i] = weight + parentFloats[parentWidth * contexts[i] + BACKOFF] * scores[i];
    }
  }

  function raise(trie: Trie, k: number, count: number): void {
    if (trie.form.interpolated) return interpolate(trie.levels[k - 1], trie.levels[k], count);
    for (let i = 0; i < count; i++) scores[i] = trie.raise(k, contexts[i], found[i], scores[i]);
  }

  function report(trie: Trie, results: Float32Array): void {
    for (let i = 0; i < results.length; i++) results[i] = trie.log10Of(scores[i]);
  }

  return (trie: Trie, ids: Int32Array, { after, start, endId }: Course) => {
    const log10Probabilities = new Float32Array(ids.length);
    const state = after.slice();
    const endKey = trie.keys.keyOf(endId);
    for (let from = 0; from < ids.length; from += BATCH_LENGTH) {
      const count = Math.min(BATCH_LENGTH, ids.length - from);
      scoreUnigrams(trie, ids.subarray(from, from + count));
      for (let k = 1; k < trie.levels.length; k++) {
        state[k - 1] = takeContexts(count, state[k - 1], endKey, start[k - 1]);
        if (!trie.form.hasAllSuffixes) found.fill(0, 0, count);
        run(trie, k, count);
        raise(trie, k, count);
      }
      report(trie, log10Probabilities.subarray(from, from + count));
    }
    return { log10Probabilities, state };
  };
}
