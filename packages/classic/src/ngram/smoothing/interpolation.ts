import type { TokenVocabulary } from "@woodchuck/core";
import type { Counts } from "../counting/job";
import { WordKeys } from "../model/word-keys";
import { sortedRecords } from "../../sorting/radix-sort";
import { ColumnReader, type Shelf } from "../../sorting/shelf";
import type { Smoother } from "./smoother";

const BUCKETS = 32;
const MAX_ITERATIONS = 100;
const TOLERANCE = 1e-3;

/** Contexts of one order share a weight if their totals have the same number of binary digits. */
const bucketOf = (order: number, total: number) => BUCKETS * order + 32 - Math.clz32(total);

/** For one order and each held-out token: c(hw), and the total S of its context, 0 if that is unseen. */
interface Evidence {
  readonly counts: Int32Array;
  readonly totals: Int32Array;
}

/**
 * Linear interpolation (Jelinek and Mercer, 1980): p(w|h) = λ c(hw) / S + (1 − λ) p(w|h′).
 * The weights λ maximise the likelihood of the marked text `dev`, by expectation maximisation.
 */
export function interpolation(
  counts: Counts,
  shelf: Shelf,
  dev: Int32Array,
  vocabulary: TokenVocabulary,
): Smoother {
  const evidence = gatherEvidence(counts, shelf, dev, new WordKeys(vocabulary.size));
  let weights: Float64Array = new Float64Array(BUCKETS * counts.length).fill(0.5);
  let iterations = 0;
  for (let change = Infinity; change > TOLERANCE && iterations < MAX_ITERATIONS; iterations++) {
    const next = reestimate(weights, evidence, dev, vocabulary);
    change = Math.max(...next.map((weight, bucket) => Math.abs(weight - weights[bucket])));
    weights = next;
  }
  return { kept: (order, count, total) => weights[bucketOf(order, total)] * count, figures: { iterations } };
}

/** The new λ of a bucket: of the tokens expected to come down to it, the share expected to stop there. */
function reestimate(
  weights: Float64Array,
  evidence: readonly Evidence[],
  dev: Int32Array,
  { size, startId }: TokenVocabulary,
): Float64Array {
  // One imagined token, half of which stops, keeps every weight strictly between 0 and 1.
  const reached = new Float64Array(weights.length).fill(1);
  const stopped = new Float64Array(weights.length).fill(0.5);
  const ownShares = new Float64Array(evidence.length + 1);
  for (let at = 0; at < dev.length; at++) {
    if (dev[at] === startId) continue;
    let probability = 1 / (size - 1);
    let order = 1;
    for (; order <= evidence.length && evidence[order - 1].totals[at] > 0; order++) {
      const { counts, totals } = evidence[order - 1];
      const weight = weights[bucketOf(order, totals[at])];
      const own = (weight * counts[at]) / totals[at];
      probability = own + (1 - weight) * probability;
      ownShares[order] = own / probability;
    }
    for (let reach = 1; --order > 0; reach *= 1 - ownShares[order]) {
      const bucket = bucketOf(order, evidence[order - 1].totals[at]);
      reached[bucket] += reach;
      stopped[bucket] += reach * ownShares[order];
    }
  }
  return stopped.map((share, bucket) => share / reached[bucket]);
}

/** The counts may lie on disk, so each order's look-ups are sorted, and answered in one sweep of it. */
function gatherEvidence(all: Counts, shelf: Shelf, dev: Int32Array, wordKeys: WordKeys): Evidence[] {
  // The context of each token, by its place in the order below, or −1.
  let contexts = new Int32Array(dev.length);
  return all.slice(1).map((ngrams, below) => {
    const asked = new Int32Array(3 * dev.length);
    let length = 0;
    for (let at = 0; at < dev.length; at++) {
      if (contexts[at] < 0) continue;
      asked[length++] = contexts[at];
      asked[length++] = below === 0 ? dev[at] : wordKeys.keyOf(dev[at]);
      asked[length++] = at;
    }
    const queries = sortedRecords(asked.subarray(0, length), { width: 3, keyWidth: 2 });
    const [sizes, totals, keys, counts] = [
      all[below].sizes,
      all[below].totals,
      ngrams.keys,
      ngrams.counts,
    ].map((column) => new ColumnReader(column, shelf));
    const found = { counts: new Int32Array(dev.length), totals: new Int32Array(dev.length) };
    contexts = new Int32Array(dev.length + 1).fill(-1);
    for (let context = 0, ngram = 0, query = 0; query < length; context++) {
      const total = totals.next();
      let end = query;
      for (; end < length && queries[end] === context; end += 3) found.totals[queries[end + 2]] = total;
      for (let left = sizes.next(); left > 0; left--, ngram++) {
        const key = keys.next();
        const count = counts.next();
        for (; query < end && queries[query + 1] <= key; query += 3) {
          if (queries[query + 1] < key) continue;
          found.counts[queries[query + 2]] = count;
          contexts[queries[query + 2] + 1] = ngram;
        }
      }
      query = end;
    }
    return found;
  });
}
