import { type Trie, UNSEEN } from "./trie";

export const BATCH_LENGTH = 1024;

// Shared by all models: a search never waits, so two cannot overlap.
let scratch: { lengths: Int32Array; open: Int32Array } | undefined;

/**
 * `Trie.find` for up to `BATCH_LENGTH` words at once. A binary search in a large model waits for
 * memory at every step. Here all searches take each step together and without a branch, so the
 * processor waits for many at a time.
 */
export function findAll(
  trie: Trie,
  k: number,
  contexts: Int32Array,
  wanted: Int32Array,
  found: Int32Array,
): void {
  const { lengths, open } = (scratch ??= {
    lengths: new Int32Array(BATCH_LENGTH),
    open: new Int32Array(BATCH_LENGTH),
  });
  const { children } = trie.levels[k - 1];
  const { words } = trie.levels[k];

  // Search i has narrowed to the `lengths[i]` n-grams from `found[i]`. Those with more than one are open.
  let openCount = 0;
  for (let i = 0; i < wanted.length; i++) {
    const context = contexts[i];
    const missing = context >> 31;
    const first = children[context & ~missing];
    const length = (children[(context & ~missing) + 1] - first) & ~missing;
    found[i] = first;
    lengths[i] = length;
    open[openCount] = i;
    openCount += (1 - length) >>> 31;
  }
  while (openCount > 0) {
    let stillOpen = 0;
    for (let at = 0; at < openCount; at++) {
      const i = open[at];
      const half = lengths[i] >> 1;
      const length = lengths[i] - half;
      found[i] += half & ~((wanted[i] - words[found[i] + half]) >> 31);
      lengths[i] = length;
      open[stillOpen] = i;
      stillOpen += (1 - length) >>> 31;
    }
    openCount = stillOpen;
  }
  for (let i = 0; i < wanted.length; i++) {
    if (lengths[i] > 0) found[i] |= -Number(words[found[i]] !== wanted[i]);
    else found[i] = Math.min(contexts[i], UNSEEN);
  }
}
