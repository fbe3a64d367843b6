import type { SparseMatrix } from "@woodchuck/core";
import { throughHead } from "./head";
import type { LinearParameters } from "./learner";

/**
 * Adds the scores of a row of `matrix` to `scores`, which has a number for each label. With a single column of
 * weights for two labels the first label's score stays as it is, so that their softmax is the sigmoid.
 */
export function addScores(
  part: LinearParameters,
  matrix: SparseMatrix,
  row: number,
  scores: Float64Array,
): void {
  if (!part.head) return addProduct(part, matrix, row, scores);
  const own = throughHead(part.head, pooled(part, matrix, row))[part.head.layers.length];
  own.forEach((score, column) => (scores[scores.length - own.length + column] += score));
}

/** The input of a part's head. */
export function pooled(part: LinearParameters, matrix: SparseMatrix, row: number): Float64Array {
  const sums = new Float64Array(part.bias.length);
  addProduct(part, matrix, row, sums);
  return sums;
}

/** The weights and bias that give the scores: the last layer's, if there are layers. */
export const lastLayer = (part: LinearParameters): LinearParameters => part.head?.layers.at(-1) ?? part;

/** Adds Wx + b to the last of `scores`. */
function addProduct(
  { weights, base, bias }: LinearParameters,
  { rowStarts, columns: features, values }: SparseMatrix,
  row: number,
  scores: Float64Array,
): void {
  const columns = bias.length;
  const first = scores.length - columns;
  const start = rowStarts[row];
  const end = rowStarts[row + 1];
  let column = 0;
  // With features in the inner loop the sums stay in registers, and the cache misses on their rows overlap.
  for (; column + 4 <= columns; column += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let entry = start; entry < end; entry++) {
      const at = features[entry] * columns + column;
      const value = values[entry];
      a += value * weights[at];
      b += value * weights[at + 1];
      c += value * weights[at + 2];
      d += value * weights[at + 3];
    }
    scores[column] += a;
    scores[column + 1] += b;
    scores[column + 2] += c;
    scores[column + 3] += d;
  }
  for (; column < columns; column++) {
    let sum = 0;
    for (let entry = start; entry < end; entry++)
      sum += values[entry] * weights[features[entry] * columns + column];
    scores[first + column] += sum;
  }
  let total = 0;
  if (base) for (let entry = start; entry < end; entry++) total += values[entry];
  for (column = 0; column < columns; column++)
    scores[first + column] += bias[column] + (base ? total * base[column] : 0);
}

export const sigmoid = (score: number) => 1 / (1 + Math.exp(-score));

/** Turns scores into probabilities, in place: a sigmoid for each label if `multiLabel`, or else the softmax. */
export function toProbabilities(scores: Float64Array, multiLabel: boolean): Float64Array {
  const { length } = scores;
  if (multiLabel) {
    for (let label = 0; label < length; label++) scores[label] = sigmoid(scores[label]);
    return scores;
  }
  let largest = -Infinity;
  for (let label = 0; label < length; label++) if (scores[label] > largest) largest = scores[label];
  let total = 0;
  for (let label = 0; label < length; label++) total += scores[label] = Math.exp(scores[label] - largest);
  for (let label = 0; label < length; label++) scores[label] /= total;
  return scores;
}
