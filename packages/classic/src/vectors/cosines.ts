/** Rows of numbers to be compared by angle. */
export interface Rows {
  readonly matrix: Float32Array;
  readonly dim: number;
}

/** 1 / length for each of the first `count` rows; 0 for a row of zeros. */
export function inverseLengths({ matrix, dim }: Rows, count: number): Float32Array {
  return new Float32Array(count).map((_, row) => {
    let squares = 0;
    for (let at = row * dim; at < (row + 1) * dim; at++) squares += matrix[at] * matrix[at];
    return squares > 0 ? 1 / Math.sqrt(squares) : 0;
  });
}

export function unitVector(vector: Float32Array): Float32Array {
  const [scale] = inverseLengths({ matrix: vector, dim: vector.length }, 1);
  return vector.map((value) => value * scale);
}

/** Fills `cosines` for a unit `query` against the rows from `first` on. `scales` holds `inverseLengths`. */
export function fillCosines(
  { matrix, dim }: Rows,
  scales: Float32Array,
  query: Float32Array,
  first: number,
  cosines: Float32Array,
): void {
  const last = cosines.length - 1;
  // Four rows at once share each load of the query, and their sums do not wait on each other.
  for (let a = 0; a <= last; a += 4) {
    const b = Math.min(a + 1, last);
    const c = Math.min(a + 2, last);
    const d = Math.min(a + 3, last);
    const rowA = (first + a) * dim;
    const rowB = (first + b) * dim;
    const rowC = (first + c) * dim;
    const rowD = (first + d) * dim;
    let sumA = 0;
    let sumB = 0;
    let sumC = 0;
    let sumD = 0;
    for (let column = 0; column < dim; column++) {
      const value = query[column];
      sumA += value * matrix[rowA + column];
      sumB += value * matrix[rowB + column];
      sumC += value * matrix[rowC + column];
      sumD += value * matrix[rowD + column];
    }
    cosines[a] = sumA * scales[first + a];
    cosines[b] = sumB * scales[first + b];
    cosines[c] = sumC * scales[first + c];
    cosines[d] = sumD * scales[first + d];
  }
}
