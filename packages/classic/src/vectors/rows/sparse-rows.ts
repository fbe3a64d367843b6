import { type SparseMatrix, SparseMatrixBuilder } from "@woodchuck/core";
import { type Queries, type Rows, TILE, type TileVisitor } from "./rows";

export class SparseRows implements Rows {
  constructor(
    private readonly matrix: SparseMatrix,
    readonly dim: number,
  ) {}

  addTo(sum: Float32Array, row: number, weight: number): void {
    const { rowStarts, columns, values } = this.matrix;
    for (let entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++)
      sum[columns[entry]] += weight * values[entry];
  }

  /** The queries are indexed by context, so an entry of the matrix meets only those that share its context. */
  scan(queries: Queries, rowCount: number, visit: TileVisitor): void {
    const byContext = indexByContext(queries, this.dim);
    const sums = new Float64Array(queries.length);
    const cosines = new Float32Array(queries.length * TILE);
    for (let first = 0; first < rowCount; first += TILE) {
      const width = Math.min(TILE, rowCount - first);
      for (let at = 0; at < width; at++) {
        const length = multiplyRow(this.matrix, first + at, byContext, sums.fill(0));
        for (let query = 0; query < sums.length; query++)
          cosines[query * TILE + at] = length > 0 ? sums[query] / length : 0;
      }
      visit(cosines, first, width);
    }
  }
}

/** Adds the row's product with each query to `sums`, and returns the row's length. */
function multiplyRow(matrix: SparseMatrix, row: number, byContext: SparseMatrix, sums: Float64Array): number {
  const { columns, values } = matrix;
  const { rowStarts: starts, columns: queries, values: weights } = byContext;
  let squares = 0;
  for (let entry = matrix.rowStarts[row], last = matrix.rowStarts[row + 1]; entry < last; entry++) {
    const value = values[entry];
    const context = columns[entry];
    squares += value * value;
    for (let at = starts[context], end = starts[context + 1]; at < end; at++)
      sums[queries[at]] += value * weights[at];
  }
  return Math.sqrt(squares);
}

/** A matrix with a row per context and a column per query. */
function indexByContext(queries: Queries, dim: number): SparseMatrix {
  const byQuery = new SparseMatrixBuilder();
  const rowStarts = new Int32Array(dim + 1);
  for (let query = 0; query < queries.length; query++) {
    const direction = queries.directionAt(query);
    for (let context = 0; context < dim; context++) {
      if (direction[context] === 0) continue;
      byQuery.push(context, direction[context]);
      rowStarts[context + 1]++;
    }
    byQuery.endRow();
  }
  for (let context = 0; context < dim; context++) rowStarts[context + 1] += rowStarts[context];
  const next = rowStarts.slice();
  const columns = new Int32Array(byQuery.entryCount);
  const values = new Float32Array(byQuery.entryCount);
  for (let query = 0; query < queries.length; query++) {
    for (let entry = byQuery.rowStarts[query]; entry < byQuery.rowStarts[query + 1]; entry++) {
      const at = next[byQuery.columns[entry]]++;
      columns[at] = query;
      values[at] = byQuery.values[entry];
    }
  }
  return { rowCount: dim, rowStarts, columns, values };
}
