import { KEY, type Level } from "./level";
import { type Trie, UNSEEN } from "./trie";
import { guessPlace } from "./word-keys";

export const BATCH_LENGTH = 512;

const perSearch = () => new Int32Array(BATCH_LENGTH);

/**
 * `Trie.find` for many words at once. A search in a large model waits for memory at every step. Here
 * all searches take each step together, in short loops without branches, so the waits overlap.
 * In these loops `x >> 31` is all ones if x is negative, and else 0, and so selects with `&`.
 */
export class BatchSearch {
  /** What to find: the context and the key of each search. */
  readonly contexts = perSearch();
  readonly keys = perSearch();
  /** The results. A search is skipped, as hopeless, if this is negative beforehand. */
  readonly found = perSearch();
  private readonly lows = perSearch();
  private readonly highs = perSearch();
  private readonly lowKeys = perSearch();
  private readonly highKeys = perSearch();
  /** The unfinished searches, the place that each reads next, and the key there. */
  private readonly open = perSearch();
  private readonly places = perSearch();
  private readonly met = perSearch();

  constructor(private readonly trie: Trie) {}

  /** Runs the first `count` searches in level k. */
  run(k: number, count: number): void {
    const { levels, keys } = this.trie;
    this.lowKeys.fill(0, 0, count);
    this.highKeys.fill(keys.mask + 1, 0, count);
    for (let open = this.begin(levels[k - 1], count); open > 0; open = this.narrow(open)) {
      this.guess(open);
      this.read(levels[k], open);
    }
  }

  private begin(parents: Level, count: number): number {
    const { contexts, found, lows, highs, open } = this;
    let openCount = 0;
    for (let i = 0; i < count; i++) {
      const context = contexts[i];
      const hopeless = found[i];
      found[i] = context < 0 ? context : UNSEEN;
      if (context < 0) continue;
      const low = (lows[i] = parents.firstChild(context));
      const high = (highs[i] = parents.firstChild(context + 1));
      open[openCount] = i;
      openCount += ((low - high) & ~hopeless) >>> 31;
    }
    return openCount;
  }

  private guess(openCount: number): void {
    const { keys, lows, highs, lowKeys, highKeys, open, places } = this;
    for (let at = 0; at < openCount; at++) {
      const i = open[at];
      places[at] = guessPlace(keys[i], lows[i], highs[i], lowKeys[i], highKeys[i]);
    }
  }

  private read(level: Level, openCount: number): void {
    const { places, met } = this;
    const { integers, width } = level;
    for (let at = 0; at < openCount; at++) met[at] = integers[width * places[at] + KEY];
  }

  private narrow(openCount: number): number {
    const { keys, found, lows, highs, lowKeys, highKeys, open, places, met } = this;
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
}
