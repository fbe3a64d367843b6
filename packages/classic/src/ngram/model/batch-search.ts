import { FIRST_CHILD, KEY, type Level } from "./level";
import { type Trie, UNSEEN } from "./trie";
import { guessPlace } from "./word-keys";

export const BATCH_LENGTH = 512;

/**
 * `Trie.find` for many words at once. A search in a large model waits for memory at every step. Here
 * all searches take each step together, in short loops without branches, so the waits overlap.
 */
export interface BatchSearch {
  /** What to find: the context and the key of each search. */
  readonly contexts: Int32Array;
  readonly keys: Int32Array;
  /** The results. A search is skipped, as hopeless, if this is negative beforehand. */
  readonly found: Int32Array;
  /** Runs the first `count` searches in level k. */
  run(this: void, trie: Trie, k: number, count: number): void;
}

let only: BatchSearch | undefined;

/** All models share one, because V8 compiles the arrays of a closure that is made only once as constants. */
export const batchSearch = () => (only ??= createSearch());

function createSearch(): BatchSearch {
  const perSearch = () => new Int32Array(BATCH_LENGTH);
  const [contexts, keys, found, lows, highs, lowKeys, highKeys] = Array.from({ length: 7 }, perSearch);
  // The unfinished searches, the place that each reads next, and the key there.
  const [open, places, met] = Array.from({ length: 3 }, perSearch);

  function begin({ integers, width }: Level, count: number): number {
    let openCount = 0;
    for (let i = 0; i < count; i++) {
      const context = contexts[i];
      const hopeless = found[i];
      found[i] = context < 0 ? context : UNSEEN;
      if (context < 0) continue;
      const at = width * context + FIRST_CHILD;
      const low = (lows[i] = integers[at]);
      const high = (highs[i] = integers[at + width]);
      open[openCount] = i;
      openCount += ((low - high) & ~hopeless) >>> 31;
    }
    return openCount;
  }

  function guess(openCount: number, width: number): void {
    for (let at = 0; at < openCount; at++) {
      const i = open[at];
      const place = (places[at] = guessPlace(keys[i], lows[i], highs[i], lowKeys[i], highKeys[i]));
      met[at] = width * place + KEY;
    }
  }

  /** The shorter this loop, the more of its reads are in flight. */
  function read(integers: Int32Array, openCount: number): void {
    for (let at = 0; at < openCount; at++) met[at] = integers[met[at]];
  }

  /** `x >> 31` is all ones if x is negative, and else 0, so it selects with `&`. */
  function narrow(openCount: number): number {
    let stillOpen = 0;
    for (let at = 0; at < openCount; at++) {
      const i = open[at];
      const key = met[at];
      const place = places[at];
      const tooLow = (key - keys[i]) >> 31;
      const tooHigh = (keys[i] - key) >> 31;
      const missed = tooLow | tooHigh;
      found[i] = place | missed;
      const low = (lows[i] += (place + 1 - lows[i]) & tooLow);
      const high = (highs[i] += (place - highs[i]) & tooHigh);
      lowKeys[i] += (key + 1 - lowKeys[i]) & tooLow;
      highKeys[i] += (key - highKeys[i]) & tooHigh;
      open[stillOpen] = i;
      stillOpen += ((low - high) & missed) >>> 31;
    }
    return stillOpen;
  }

  function run(trie: Trie, k: number, count: number): void {
    const { integers, width } = trie.levels[k];
    lowKeys.fill(0, 0, count);
    highKeys.fill(trie.keys.mask + 1, 0, count);
    for (let openCount = begin(trie.levels[k - 1], count); openCount > 0; openCount = narrow(openCount)) {
      guess(openCount, width);
      read(integers, openCount);
    }
  }

  return { contexts, keys, found, run };
}
