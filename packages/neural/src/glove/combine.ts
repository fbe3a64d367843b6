import type { GloveJob } from "./fitter";

/** The words' rows of a fitter's `vectors`. Where the contexts are the words too, their rows can be added. */
export function wordVectors(vectors: Float32Array, { wordCount, dim }: GloveJob, addContexts: boolean): Float32Array {
  const matrix = vectors.slice(0, wordCount * dim);
  if (addContexts) for (let at = 0; at < matrix.length; at++) matrix[at] += vectors[matrix.length + at];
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
