/** Rows are compared with queries this many at a time, so that they and their cosines stay in the cache. */
export const TILE = 256;

/** Queries, each made only when it is asked for: a sparse model's are too wide to hold together. */
export interface Queries {
  readonly length: number;
  /** `dim` numbers, of length 1 or all zero. */
  directionAt(index: number): Float32Array;
}

/** Takes the cosines of `width` rows from `first` on. That of query q and row r is at q × `TILE` + r − `first`. */
export type TileVisitor = (cosines: Float32Array, first: number, width: number) => void;

/** A vector for each word, however it is stored. Every query is written against this. */
export interface Rows {
  readonly dim: number;
  /** Adds a multiple of a row to `sum`. */
  addTo(sum: Float32Array, row: number, weight: number): void;
  /** Compares every query with the first `rowCount` rows, a tile at a time. A row of zeros has the cosine 0. */
  scan(queries: Queries, rowCount: number, visit: TileVisitor): void;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** 1 / length, or 0 for a vector of zeros. */
export function inverseLength(vector: Float32Array): number {
  const squares = dot(vector, vector);
  return squares > 0 ? 1 / Math.sqrt(squares) : 0;
}

/** Scales a vector to length 1, in place. */
export function normalize(vector: Float32Array): Float32Array {
  const scale = inverseLength(vector);
  for (let at = 0; at < vector.length; at++) vector[at] *= scale;
  return vector;
}
