import { dot, inverseLength, type Queries, type Rows, TILE, type TileVisitor } from "./rows";

export class DenseRows implements Rows {
  constructor(
    private readonly matrix: Float32Array,
    readonly dim: number,
  ) {}

  addTo(sum: Float32Array, row: number, weight: number): void {
    const { matrix, dim } = this;
    for (let column = 0; column < dim; column++) sum[column] += weight * matrix[row * dim + column];
  }

  scan(queries: Queries, rowCount: number, visit: TileVisitor): void {
    const { matrix, dim } = this;
    const directions = Array.from({ length: queries.length }, (_, index) => queries.directionAt(index));
    const cosines = new Float32Array(queries.length * TILE);
    for (let first = 0; first < rowCount; first += TILE) {
      const width = Math.min(TILE, rowCount - first);
      for (let at = 0; at < width; at++) {
        const row = matrix.subarray((first + at) * dim, (first + at + 1) * dim);
        const scale = inverseLength(row);
        directions.forEach((direction, query) => (cosines[query * TILE + at] = scale * dot(direction, row)));
      }
      visit(cosines, first, width);
    }
  }
}
