import type { Grouping } from "./grouping";

/** The words' rows of a fitter's `vectors`, in order. Where the contexts are the words too, their rows can be added. */
export function wordVectors(vectors: Float32Array, words: Grouping, dim: number, addContexts: boolean): Float32Array {
  const matrix = new Float32Array(words.idCount * dim);
  for (const firstRow of addContexts ? [0, words.rowCount] : [0]) {
    for (let word = 0; word < words.idCount; word++) {
      const start = (firstRow + words.rowOf(word)) * dim;
      for (let column = 0; column < dim; column++) matrix[word * dim + column] += vectors[start + column];
    }
  }
  return matrix;
}

/** Subtracts the mean row, in which each counts by its weight. What all words share says nothing about any. */
export function centre(matrix: Float32Array, weights: Float64Array): void {
  const dim = matrix.length / weights.length;
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const mean = new Float64Array(dim);
  weights.forEach((weight, row) => {
    for (let column = 0; column < dim; column++) mean[column] += (weight / total) * matrix[row * dim + column];
  });
  for (let at = 0; at < matrix.length; at++) matrix[at] -= mean[at % dim];
}
