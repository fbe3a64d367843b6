import type { Featurizer } from "@woodchuck/classic";
import { DataError, type Random, type WordVectors } from "@woodchuck/core";

/** Tools differ in how long their word vectors are, and the learning rates suit this length. */
const VECTOR_LENGTH = 2;

/** Uniform within ±`bound`. */
export function noise(length: number, bound: number, random: Random): Float32Array {
  const values = new Float32Array(length);
  for (let at = 0; at < length; at++) values[at] = bound * (2 * random.float() - 1);
  return values;
}

/**
 * The table before training: a bias, and then a row for each feature. A feature without a word vector starts at
 * zero, so that a rare one adds only what it has learned. The random bias and layers break the symmetry.
 */
export function initialEmbeddings(
  featurizer: Featurizer,
  dim: number,
  vectors: WordVectors | undefined,
  random: Random,
): { table: Float32Array; wordsFound: number } {
  const bias = noise(dim, 0.1, random);
  if (!vectors) return { table: bias, wordsFound: 0 };
  const table = new Float32Array((1 + featurizer.size) * dim);
  let wordsFound = 0;
  let squares = 0;
  for (const { kind, field, start, end } of featurizer.blocks) {
    if (kind !== "words") continue;
    const prefix = field === undefined ? "" : `${field}: `;
    for (let feature = start; feature < end; feature++) {
      const vector = vectors.vector(featurizer.nameOf(feature).slice(prefix.length));
      if (!vector) continue;
      table.set(vector, (1 + feature) * dim);
      squares += vector.reduce((sum, value) => sum + value * value, 0);
      wordsFound++;
    }
  }
  if (squares === 0) throw new DataError("`vectors` has none of the words in the training data");
  const scale = VECTOR_LENGTH / Math.sqrt(squares / wordsFound);
  for (let at = dim; at < table.length; at++) table[at] *= scale;
  table.set(bias);
  return { table, wordsFound };
}
