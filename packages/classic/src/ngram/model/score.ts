import { BATCH_LENGTH, findAll } from "./batch-search";
import type { NgramState, Trie } from "./trie";

/** Scores runs of sentences an order at a time, so that the look-ups of many words overlap. */
export class BatchScorer {
  private readonly contexts = new Int32Array(BATCH_LENGTH + 1);
  private readonly ngrams = new Int32Array(BATCH_LENGTH);
  private readonly scores = new Float64Array(BATCH_LENGTH);

  /** After `endId`, the state is `start` again. */
  constructor(
    private readonly trie: Trie,
    private readonly start: NgramState,
    private readonly endId: number,
  ) {}

  score(ids: Int32Array, after: NgramState): { log10Probabilities: Float32Array; state: NgramState } {
    const log10Probabilities = new Float32Array(ids.length);
    const state = after.slice();
    for (let from = 0; from < ids.length; from += BATCH_LENGTH)
      this.scoreBatch(ids.subarray(from, from + BATCH_LENGTH), state, log10Probabilities, from);
    return { log10Probabilities, state };
  }

  private scoreBatch(ids: Int32Array, state: number[], results: Float32Array, from: number): void {
    const { trie, contexts, ngrams, scores, endId } = this;
    const unigrams = trie.levels[0].weights;
    for (let i = 0; i < ids.length; i++) scores[i] = unigrams[(ngrams[i] = ids[i])];
    for (let k = 1; k < trie.levels.length; k++) {
      // The n-gram that ends at one word is the context of the next.
      const atStart = this.start[k - 1];
      contexts[0] = state[k - 1];
      for (let i = 0; i < ids.length; i++) contexts[i + 1] = ids[i] === endId ? atStart : ngrams[i];
      state[k - 1] = contexts[ids.length];
      findAll(trie, k, contexts, ids, ngrams);
      for (let i = 0; i < ids.length; i++) scores[i] = trie.raise(k, contexts[i], ngrams[i], scores[i]);
    }
    for (let i = 0; i < ids.length; i++) results[from + i] = trie.log10Of(scores[i]);
  }
}
