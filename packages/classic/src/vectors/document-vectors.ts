import { savedArray, type SavedModel, StringTable, type Vocabulary } from "@woodchuck/core";
import type { Preprocessor } from "@woodchuck/text";
import { normalize, type Rows } from "./rows/rows";

/** A document's vector is Σ tf × weight × row over its words, times `columnScales`, scaled to length 1. */
export interface TermWeighting {
  /** One for each word, such as its IDF. */
  readonly weights: Float32Array;
  /** Whether tf is 1 + ln(count), and not the count. */
  readonly logCounts?: boolean;
  /** One for each dimension, such as a power of its singular value. */
  readonly columnScales?: Float32Array;
}

/** A word this probable counts half (Arora, Liang and Ma 2017). */
const HALF_WEIGHT_PROBABILITY = 1e-3;
const MOST_CACHED_WORDS = 2 ** 18;

/** Smooth inverse frequency. An imported file has no counts but lists frequent words first, so Zipf's law stands in. */
export function inverseFrequencies({ counts }: Vocabulary): TermWeighting {
  const frequencies = counts.some((count) => count > 0) ? counts : counts.map((_, rank) => 1 / (rank + 1));
  const half = HALF_WEIGHT_PROBABILITY * frequencies.reduce((sum, frequency) => sum + frequency, 0);
  return { weights: new Float32Array(frequencies.map((frequency) => half / (half + frequency))) };
}

/** What a document's word stands for: a row, or a vector made from its spelling, or nothing. */
export type Term = number | Float32Array | undefined;

export class DocumentEmbedder {
  /** The words met so far, which number `terms` and `counts`. */
  private seen = new StringTable();
  private terms: Term[] = [];
  private counts: number[] = [];

  constructor(
    private readonly rows: Rows,
    private readonly preprocessor: Preprocessor,
    private readonly weighting: TermWeighting,
    private readonly termOf: (word: string) => Term,
  ) {}

  embed(text: string): Float32Array | undefined {
    if (this.seen.size > MOST_CACHED_WORDS)
      [this.seen, this.terms, this.counts] = [new StringTable(), [], []];
    const { seen, terms, counts, rows } = this;
    const { weights, logCounts, columnScales } = this.weighting;
    const { items, length } = this.preprocessor.encode(text, seen, true);
    while (terms.length < seen.size) {
      terms.push(this.termOf(seen.at(terms.length)));
      counts.push(0);
    }
    for (let at = 0; at < length; at++) counts[items[at]]++;
    const sum = new Float32Array(rows.dim);
    for (let at = 0; at < length; at++) {
      const count = counts[items[at]];
      if (count === 0) continue;
      counts[items[at]] = 0;
      const term = terms[items[at]];
      const frequency = logCounts ? 1 + Math.log(count) : count;
      if (typeof term === "object") term.forEach((value, column) => (sum[column] += frequency * value));
      else if (term !== undefined) rows.addTo(sum, term, frequency * weights[term]);
    }
    columnScales?.forEach((scale, column) => (sum[column] *= scale));
    return sum.some((value) => value !== 0) ? normalize(sum) : undefined;
  }
}

export function weightingToArrays({ weights, logCounts = false, columnScales }: TermWeighting) {
  return {
    "terms.weights": weights,
    "terms.log": Uint8Array.of(Number(logCounts)),
    ...(columnScales && { "terms.scales": columnScales }),
  };
}

export function weightingFromSaved(saved: SavedModel, size: number, dim: number): TermWeighting | undefined {
  if (!("terms.weights" in saved.arrays)) return undefined;
  return {
    weights: savedArray(saved, "terms.weights", Float32Array, size),
    logCounts: savedArray(saved, "terms.log", Uint8Array, 1)[0] === 1,
    columnScales:
      "terms.scales" in saved.arrays ? savedArray(saved, "terms.scales", Float32Array, dim) : undefined,
  };
}
