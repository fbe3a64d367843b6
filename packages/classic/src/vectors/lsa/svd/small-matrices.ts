import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from "ml-matrix";

/** The eigenvalues of a symmetric matrix, from the largest, and a column of `vectors` for each. */
export function eigenpairs(symmetric: number[][]): { values: number[]; vectors: Matrix } {
  const ascending = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true });
  return { values: ascending.realEigenvalues.toReversed(), vectors: ascending.eigenvectorMatrix.flipRows() };
}

/**
 * Cholesky QR: if YᵀY = RᵀR, then YR⁻¹ has orthonormal columns. This gives R⁻¹ from YᵀY. A slightly raised
 * diagonal lets it pass over dependent columns. `leastStretch` is about the least singular value of Y.
 */
export function orthonormalizer(products: number[][]): { factor: Matrix; leastStretch: number } | undefined {
  const gram = new Matrix(products);
  const squares = gram.diag();
  for (let raise = 1e-6; raise < 1; raise *= 10) {
    squares.forEach((square, at) => gram.set(at, at, square * (1 + raise) || 1));
    const cholesky = new CholeskyDecomposition(gram);
    if (!cholesky.isPositiveDefinite()) continue;
    const factor = inverse(cholesky.lowerTriangularMatrix.transpose());
    return { factor, leastStretch: 1 / greatestStretch(factor) };
  }
  return undefined;
}

/** The largest singular value, to a few per cent, by the power method. */
function greatestStretch(matrix: Matrix): number {
  const transposed = matrix.transpose();
  let vector = Matrix.ones(1, matrix.rows);
  for (let round = 0; round < 12; round++) vector = vector.div(vector.norm()).mmul(matrix).mmul(transposed);
  return Math.sqrt(vector.norm());
}
