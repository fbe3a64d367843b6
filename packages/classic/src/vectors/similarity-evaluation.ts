import { DataError, UNKNOWN, type WordVectors } from "@woodchuck/core";
import { caselessIndex } from "./caseless-index";

export interface WordPair {
  readonly a: string;
  readonly b: string;
  /** How similar people judged the words to be. */
  readonly score: number;
}

export interface SimilarityScores {
  /** The rank correlation of cosines with the given scores, over the covered pairs. */
  readonly spearman: number;
  /** The share of pairs whose words both have a vector. */
  readonly coverage: number;
  readonly pairs: number;
}

export function evaluateSimilarity(vectors: WordVectors, pairs: readonly WordPair[]): SimilarityScores {
  const find = caselessIndex(vectors, vectors.size).ofWord;
  const covered = pairs.filter(({ a, b }) => find(a) !== UNKNOWN && find(b) !== UNKNOWN);
  if (covered.length < 2)
    throw new DataError("the model knows both words of fewer than two pairs, so there is nothing to rank");
  const vectorOf = (word: string) => vectors.vectorAt(find(word));
  const cosines = covered.map(({ a, b }) => vectors.similarity(vectorOf(a), vectorOf(b)));
  const spearman = correlation(centredRanks(cosines), centredRanks(covered.map(({ score }) => score)));
  return { spearman, coverage: covered.length / pairs.length, pairs: pairs.length };
}

/** Ranks less their mean. Equal values share the mean of their ranks. */
function centredRanks(values: readonly number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const lastRank = new Map(sorted.map((value, rank) => [value, rank]));
  const firstRank = new Map(sorted.map((value, rank) => [value, rank] as const).reverse());
  return values.map(
    (value) => ((firstRank.get(value) ?? 0) + (lastRank.get(value) ?? 0) - (values.length - 1)) / 2,
  );
}

const dot = (a: readonly number[], b: readonly number[]) =>
  a.reduce((sum, value, at) => sum + value * b[at], 0);

function correlation(x: readonly number[], y: readonly number[]): number {
  return dot(x, y) / (Math.sqrt(dot(x, x) * dot(y, y)) || 1);
}
