import { argmax, UNKNOWN } from "@woodchuck/core";
import type { SamplingJob } from "../ops/negative-sampling";

const LARGEST_UINT32 = 2 ** 32 - 1;

const toBound = (probability: number) => Math.min(1, probability) * LARGEST_UINT32;

const sum = (values: Float64Array) => values.reduce((total, value) => total + value, 0);

/** word2vec keeps a word of frequency f with probability √(t / f) + t / f, for the threshold t. */
export function keepBounds(counts: Float64Array, threshold: number): Uint32Array {
  const limit = threshold === 0 ? Infinity : threshold * sum(counts);
  return new Uint32Array(counts.map((count) => toBound(Math.sqrt(limit / count) + limit / count)));
}

/** Noise words are drawn in proportion to count^¾. */
export function noiseShares(counts: Float64Array): Float64Array {
  const weights = counts.map((count) => count ** 0.75);
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/**
 * Walker's alias method: a draw picks a bucket evenly, and then the bucket's own word or its alias.
 * Each bucket has two numbers, the bound for its own word and the alias.
 */
export function aliasTable(shares: Float64Array): Uint32Array {
  const table = new Uint32Array(2 * shares.length).fill(LARGEST_UINT32);
  const fills = shares.map((share) => share * shares.length);
  const under: number[] = [];
  const over: number[] = [];
  fills.forEach((fill, word) => (fill < 1 ? under : over).push(word));
  for (let word; over.length > 0 && (word = under.pop()) !== undefined;) {
    const donor = over[over.length - 1];
    table[2 * word] = toBound(fills[word]);
    table[2 * word + 1] = donor;
    fills[donor] -= 1 - fills[word];
    if (fills[donor] < 1) under.push(...over.splice(-1));
  }
  return table;
}

function typeTable(wordIds: Int32Array, bounds: Uint32Array): Uint32Array {
  const table = new Uint32Array(2 * wordIds.length);
  wordIds.forEach((word, type) => {
    // A type outside the vocabulary keeps the bound 0, and so is never kept.
    if (word === UNKNOWN) return;
    table[2 * type] = word;
    table[2 * type + 1] = bounds[word];
  });
  return table;
}

/** The job for words with `counts`, the most frequent first. `wordIds` gives the word of each type id. */
export function samplingJob(
  counts: Float64Array,
  wordIds: Int32Array,
  workload: number,
  {
    architecture,
    dim,
    window,
    negatives,
    subsample,
  }: Pick<SamplingJob, "architecture" | "dim" | "window" | "negatives"> & { subsample: number },
  seed: number,
): SamplingJob {
  const shares = noiseShares(counts);
  const tables = {
    types: typeTable(wordIds, keepBounds(counts, subsample)),
    noise: aliasTable(shares),
    largestNoiseShare: shares[argmax(shares)],
  };
  return {
    architecture,
    wordCount: counts.length,
    counts,
    dim,
    window,
    negatives,
    workload,
    seed,
    ...tables,
  };
}
