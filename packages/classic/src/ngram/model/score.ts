import { BATCH_LENGTH, BatchSearch } from "./batch-search";
import type { NgramState, Trie } from "./trie";

/** Scores runs of sentences an order at a time, so that the look-ups of many words overlap. */
export class BatchScorer {
  private readonly search: BatchSearch;
  private readonly scores = new Float64Array(BATCH_LENGTH);

  /** After `endId`, the state is `start` again. */
  constructor(
    private readonly trie: Trie,
    private readonly start: NgramState,
    private readonly endId: number,
  ) {
    this.search = new BatchSearch(trie);
  }

  score(ids: Int32Array, after: NgramState): { log10Probabilities: Float32Array; state: NgramState } {
    const { trie, search, scores } = this;
    const log10Probabilities = new Float32Array(ids.length);
    const state = after.slice();
    for (let from = 0; from < ids.length; from += BATCH_LENGTH) {
      const batch = ids.subarray(from, from + BATCH_LENGTH);
      this.scoreUnigrams(batch);
      for (let k = 1; k < trie.levels.length; k++) {
        state[k - 1] = this.takeContexts(batch, state[k - 1], this.start[k - 1]);
        if (!trie.form.hasAllSuffixes) search.found.fill(0);
        search.run(k, batch.length);
        this.raise(k, batch.length);
      }
      for (let i = 0; i < batch.length; i++) log10Probabilities[from + i] = trie.log10Of(scores[i]);
    }
    return { log10Probabilities, state };
  }

  private scoreUnigrams(ids: Int32Array): void {
    const { scores, trie } = this;
    const { found, keys } = this.search;
    const [unigrams] = trie.levels;
    for (let i = 0; i < ids.length; i++) {
      scores[i] = unigrams.weight((found[i] = ids[i]));
      keys[i] = trie.keys.keyOf(ids[i]);
    }
  }

  /** The n-gram that ends at one word is the context of the next. Gives the context after the last. */
  private takeContexts(ids: Int32Array, first: number, atStart: number): number {
    const { contexts, found } = this.search;
    let context = first;
    for (let i = 0; i < ids.length; i++) {
      contexts[i] = context;
      context = ids[i] === this.endId ? atStart : found[i];
    }
    return context;
  }

  private raise(k: number, count: number): void {
    const { scores, trie } = this;
    const { contexts, found } = this.search;
    for (let i = 0; i < count; i++) scores[i] = trie.raise(k, contexts[i], found[i], scores[i]);
  }
}
