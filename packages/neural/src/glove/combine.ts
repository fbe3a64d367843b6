import type { Grouping } from "./grouping";

/** The words' rows of a fitter's `vectors`, in order. Where the contexts are the words too, their rows can be added. */
export function wordVectors(
  vectors: Float32Array,
  words: Grouping,
  dim: number,
  addContexts: boolean,
): Float32Array {
  const matrix = new Float32Array(words.idCount * dim);
  for (const firstRow of addContexts ? [0, words.rowCount] : [0]) {
    for (let word = 0; word < words.idCount; word++) {
      const start = (firstRow + words.rowOf(word)) * dim;
      for (let column = 0; column < dim; column++) matrix[word * dim + column] += vectors[start + column];
    }
  }
  return matrix;
}
