import { ModelFileError, savedArray, type SavedModel } from "@woodchuck/core";

/** Which runs of characters stand for a word (Bojanowski et al. 2017). Lengths count code points. */
export interface CharNgrams {
  readonly minLength: number;
  readonly maxLength: number;
  /** N-grams are hashed to a number below this. */
  readonly bucketCount: number;
}

/** The vectors of the buckets that training used. */
export interface CharNgramRows extends CharNgrams {
  /** In ascending order. */
  readonly buckets: Int32Array;
  /** For each of `buckets`, its row of `matrix`. N-grams that always occur together share one. */
  readonly rows: Int32Array;
  readonly matrix: Float32Array;
}

// The marks of a word's ends lie past Unicode, so "<" and ">" in a word are ordinary.
const WORD_START = 0x110000;
const WORD_END = 0x110001;

/** The bucket of each n-gram of the word and its two end marks, by FNV-1a. A mark alone is no n-gram. */
export function charNgramBuckets(word: string, { minLength, maxLength, bucketCount }: CharNgrams): number[] {
  const points = [WORD_START];
  for (const character of word) points.push(character.codePointAt(0) ?? 0);
  points.push(WORD_END);
  const buckets: number[] = [];
  for (let start = 0; start < points.length - 1; start++) {
    let hash = 0x811c9dc5;
    for (let length = 1; length <= maxLength && start + length <= points.length; length++) {
      hash = Math.imul(hash ^ points[start + length - 1], 0x01000193);
      if (length >= minLength && start + length > 1)
        buckets.push(((hash ^ (hash >>> 15)) >>> 0) % bucketCount);
    }
  }
  return buckets;
}

/** The mean of the rows of a word's n-grams, or `undefined` if training met none of them. */
export function composeVector(word: string, ngrams: CharNgramRows, dim: number): Float32Array | undefined {
  const rows = charNgramBuckets(word, ngrams)
    .map((bucket) => positionOf(ngrams.buckets, bucket))
    .filter((position) => position >= 0)
    .map((position) => ngrams.rows[position]);
  if (rows.length === 0) return undefined;
  const mean = new Float32Array(dim);
  for (const row of rows)
    for (let column = 0; column < dim; column++)
      mean[column] += ngrams.matrix[row * dim + column] / rows.length;
  return mean;
}

function positionOf(sorted: Int32Array, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value ? low : -1;
}

export function charNgramsToArrays({
  minLength,
  maxLength,
  bucketCount,
  buckets,
  rows,
  matrix,
}: CharNgramRows) {
  return {
    "ngrams.shape": Int32Array.of(minLength, maxLength, bucketCount),
    "ngrams.buckets": buckets,
    "ngrams.rows": rows,
    "ngrams.vectors": matrix,
  };
}

export function charNgramsFromSaved(saved: SavedModel, dim: number): CharNgramRows | undefined {
  if (!("ngrams.shape" in saved.arrays)) return undefined;
  const [minLength, maxLength, bucketCount] = savedArray(saved, "ngrams.shape", Int32Array, 3);
  if (minLength < 1 || maxLength < minLength || bucketCount < 1)
    throw new ModelFileError("the character n-grams are damaged");
  const buckets = savedArray(saved, "ngrams.buckets", Int32Array);
  const matrix = savedArray(saved, "ngrams.vectors", Float32Array);
  const rows = savedArray(saved, "ngrams.rows", Int32Array, buckets.length);
  if (rows.some((row) => row < 0 || (row + 1) * dim > matrix.length))
    throw new ModelFileError("the character n-grams do not match their vectors");
  return { minLength, maxLength, bucketCount, buckets, rows, matrix };
}
