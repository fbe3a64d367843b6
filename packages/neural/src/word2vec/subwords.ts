import { charNgramBuckets, type CharNgramRows } from "@woodchuck/classic";
import { IntList, OptionError, refuseOptions, UNKNOWN, type Vocabulary } from "@woodchuck/core";
import type { WordParts } from "../ops/negative-sampling";
import { word2vecOptions, type Word2vecSettings } from "./options";

/** Only the buckets in use take room in a model, so there can be enough to make collisions rare. */
const BUCKET_COUNT = 2 ** 24;

/** The character n-grams of a vocabulary, and the input rows that they are trained in. */
export interface SubwordPlan {
  /** All but the vectors. Its rows are counted from the first after the words' own. */
  readonly index: Omit<CharNgramRows, "matrix">;
  readonly parts: WordParts;
  /** For each n-gram row, the row of the earlier model that it starts from, or `UNKNOWN`. */
  readonly origins: Int32Array;
}

export function checkSubwords({
  subwords,
  minSubword,
  maxSubword,
  backend,
  kernels,
}: Word2vecSettings): void {
  if (!subwords) refuseOptions(word2vecOptions, { minSubword, maxSubword }, "`subwords`");
  if (minSubword > maxSubword) throw new OptionError("`minSubword` cannot be more than `maxSubword`");
  if (subwords && backend === "webgpu" && kernels === "tuned")
    throw new OptionError("character n-grams train on the CPU only; set `backend` to auto or wasm");
}

/**
 * N-grams that occur in exactly the same words would get the same changes at every step, so they
 * share one row: "zzl" and "uzzl" both stand for the forms of "puzzle". That loses nothing, and saves
 * most of the rows. The groups are found by partition refinement, in which each word splits every
 * group into the n-grams that it has and the rest.
 */
export function planSubwords(
  vocabulary: Vocabulary,
  settings: Word2vecSettings,
  earlier?: CharNgramRows,
): SubwordPlan {
  const bucketCount = earlier?.bucketCount ?? BUCKET_COUNT;
  const shape = { minLength: settings.minSubword, maxLength: settings.maxSubword, bucketCount };
  const bucketsOf = (word: number) =>
    word === vocabulary.unknownId ? [] : charNgramBuckets(vocabulary.wordAt(word), shape);
  // Group 0 holds the buckets not met so far. The earlier model's rows are the next groups.
  const groupOf = new Int32Array(bucketCount);
  const groups = { origins: [UNKNOWN], lastSplitter: [UNKNOWN], lastChild: [0] };
  const addGroup = (origin: number) => {
    groups.lastSplitter.push(UNKNOWN);
    groups.lastChild.push(0);
    return groups.origins.push(origin) - 1;
  };
  const used = new IntList();
  earlier?.buckets.forEach((bucket, at) => {
    const row = earlier.rows[at];
    while (groups.origins.length <= 1 + row) addGroup(groups.origins.length - 1);
    groupOf[bucket] = 1 + row;
    used.push(bucket);
  });

  const met = new IntList();
  const ends = new Int32Array(vocabulary.size);
  for (let word = 0; word < vocabulary.size; word++) {
    for (const bucket of bucketsOf(word)) {
      const group = groupOf[bucket];
      if (group === 0) used.push(bucket);
      if (groups.lastSplitter[group] !== word) {
        groups.lastSplitter[group] = word;
        groups.lastChild[group] = addGroup(groups.origins[group]);
      }
      groupOf[bucket] = groups.lastChild[group];
      met.push(bucket);
    }
    ends[word] = met.length;
  }

  // Most groups have lost all their members to later ones, and get no row.
  const rowOfGroup = new Int32Array(groups.origins.length).fill(UNKNOWN);
  const origins: number[] = [];
  const rowOf = (bucket: number) => {
    const group = groupOf[bucket];
    if (rowOfGroup[group] === UNKNOWN) rowOfGroup[group] = origins.push(groups.origins[group]) - 1;
    return rowOfGroup[group];
  };
  const metRows = met.view().map(rowOf);
  const buckets = used.view().slice().sort();
  const rows = buckets.map(rowOf);
  return {
    index: { ...shape, buckets, rows },
    parts: partsOf(metRows, ends, origins.length),
    origins: Int32Array.from(origins),
  };
}

/** A word is the mean of its own row and its n-grams. Those that share a row are one part, with a larger share. */
function partsOf(ngramRows: Int32Array, ends: Int32Array, ngramRowCount: number): WordParts {
  const wordCount = ends.length;
  const starts = new Int32Array(wordCount + 1);
  const rows = new Int32Array(wordCount + ngramRows.length);
  const shares = new Float32Array(rows.length);
  const lastPart = new Int32Array(ngramRowCount).fill(UNKNOWN);
  let [at, length] = [0, 0];
  ends.forEach((end, word) => {
    const share = 1 / (1 + end - at);
    rows[length] = word;
    shares[length++] = share;
    for (; at < end; at++) {
      const row = ngramRows[at];
      if (lastPart[row] < starts[word]) rows[(lastPart[row] = length++)] = wordCount + row;
      shares[lastPart[row]] += share;
    }
    starts[word + 1] = length;
  });
  return {
    rowCount: wordCount + ngramRowCount,
    starts,
    rows: rows.slice(0, length),
    shares: shares.slice(0, length),
  };
}

/** Each word's vector, from the input rows. */
export function composeWords(
  { starts, rows, shares }: WordParts,
  inputs: Float32Array,
  dim: number,
): Float32Array {
  const matrix = new Float32Array((starts.length - 1) * dim);
  for (let word = 0; word < starts.length - 1; word++) {
    for (let part = starts[word]; part < starts[word + 1]; part++) {
      const [row, share] = [rows[part] * dim, shares[part]];
      for (let column = 0; column < dim; column++)
        matrix[word * dim + column] += share * inputs[row + column];
    }
  }
  return matrix;
}
