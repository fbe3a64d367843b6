import {
  type Controls,
  type Given,
  type IntList,
  option,
  ProgressMeter,
  resolveOptions,
  SENTENCE_END,
  type Source,
  StringTable,
  topIndices,
  withRoom,
} from "@woodchuck/core";
import { tokenOptions } from "../preprocessing/options";
import { Preprocessor } from "../preprocessing/preprocessor";
import { fitHeaps, type GrowthPoint, type HeapsFit } from "./heaps";
import { checkedPassages } from "../preprocessing/passages";

export const countOptions = {
  ...tokenOptions({ lowercase: false, straightenQuotes: true }),
  punctuation: option.flag(true, "count tokens that have no letter or digit"),
};

export type CountOptions = Given<typeof countOptions> & Controls;

export const frequencyOptions = {
  top: option.integer(undefined, "list only this many of the most frequent types"),
  minCount: option.integer(1, "list only types that occur this often", { min: 1 }),
};

export interface Frequency {
  readonly word: string;
  readonly count: number;
}

export interface CorpusStatistics {
  readonly tokens: number;
  /** The number of different tokens. */
  readonly types: number;
  /** The number of types that occur once. */
  readonly hapaxes: number;
  /** Absent for a text of only a few tokens. */
  readonly heaps: HeapsFit | undefined;
  /** The vocabulary's size at steps of about 19% in the number of tokens, and at the end. */
  readonly growth: readonly GrowthPoint[];
  /** Types with their counts, most frequent first. Equals come in the order in which they were met. */
  frequencies(options?: Given<typeof frequencyOptions>): Frequency[];
}

// Even steps in log tokens give each order of magnitude the same weight in the fit.
const GROWTH_STEP = 2 ** (1 / 4);
// At first nearly every token is new, and the law does not hold yet.
const SETTLED_TOKENS = 1000;
const LEFT_OUT = -1;

class Tally {
  readonly words = new StringTable();
  readonly growth: GrowthPoint[] = [];
  // Doubles count exactly far past 2³¹.
  counts = new Float64Array(0);
  tokens = 0;
  types = 0;
  private nextPoint = 1;

  constructor(private readonly isCounted?: (word: string) => boolean) {}

  add({ items, length }: IntList): void {
    const counts = (this.counts = withRoom(this.counts, this.words.size));
    let { tokens, types, nextPoint } = this;
    for (let at = 0; at < length; at++) {
      const id = items[at];
      if (id === SENTENCE_END) continue;
      if (counts[id] === 0) {
        if (this.isCounted?.(this.words.at(id)) ?? true) types++;
        else counts[id] = LEFT_OUT;
      }
      if (counts[id] === LEFT_OUT) continue;
      counts[id]++;
      if (++tokens < nextPoint) continue;
      this.growth.push({ tokens, types });
      nextPoint = Math.ceil(tokens * GROWTH_STEP);
    }
    Object.assign(this, { tokens, types, nextPoint });
  }
}

/** Counts the tokens of a corpus as it streams past. Memory grows with the vocabulary only. */
export async function countCorpus(
  passages: Source<string>,
  { onProgress, signal, ...given }: CountOptions = {},
): Promise<CorpusStatistics> {
  const settings = resolveOptions(countOptions, given);
  const preprocessor = Preprocessor.fromOptions(settings);
  // U+FFFD is part of a character that a byte-level token cuts.
  const isWord = (word: string) => /[\p{L}\p{N}\ufffd]/u.test(preprocessor.textOf(word));
  const tally = new Tally(settings.punctuation ? undefined : isWord);

  const meter = new ProgressMeter({ onProgress, signal }, "counting", "tokens");
  for await (const passage of checkedPassages(passages)) {
    const ids = preprocessor.encodeLines(passage, tally.words);
    tally.add(ids);
    if (meter.advance(ids.length)) await meter.pause();
  }
  meter.report();

  const { tokens, types, words, growth } = tally;
  const counts = tally.counts.subarray(0, words.size);
  if (tokens > (growth.at(-1)?.tokens ?? 0)) growth.push({ tokens, types });
  return {
    tokens,
    types,
    hapaxes: counts.reduce((sum, count) => sum + Number(count === 1), 0),
    heaps: fitHeaps(growth.filter((point) => point.tokens >= Math.min(SETTLED_TOKENS, tokens / 10))),
    growth,
    frequencies(options = {}) {
      const { top = types, minCount } = resolveOptions(frequencyOptions, options);
      return topIndices(counts, top, minCount).map((id) => ({ word: words.at(id), count: counts[id] }));
    },
  };
}
