import { cosineTile } from "./cosine-tile";
import { type Queries, type Rows, TILE, type TileVisitor } from "./rows";

export class DenseRows implements Rows {
  /** 1 / length for the first `measured` rows. They are measured while a scan has them in the cache anyway. */
  private scales: Float32Array | undefined;
  private measured = 0;

  constructor(
    private readonly matrix: Float32Array,
    readonly dim: number,
  ) {}

  addTo(sum: Float32Array, row: number, weight: number): void {
    const { matrix, dim } = this;
    const start = row * dim;
    const single = Math.fround(weight);
    // Rounding each step lets the compiler keep to single precision, with no conversions.
    for (let column = 0; column < dim; column++)
      sum[column] += Math.fround(single * matrix[(start + column) | 0]);
  }

  scan(queries: Queries, rowCount: number, visit: TileVisitor): void {
    const { matrix, dim } = this;
    const scales = (this.scales ??= new Float32Array(matrix.length / dim));
    const tile = cosineTile(queries.length, dim);
    for (let query = 0; query < queries.length; query++) tile.setQuery(query, queries.directionAt(query));
    for (let first = 0; first < rowCount; first += TILE) {
      const end = Math.min(first + TILE, rowCount);
      tile.load(matrix.subarray(first * dim, end * dim));
      if (end > this.measured) {
        tile.measure();
        scales.set(tile.scales.subarray(0, end - first), first);
        this.measured = end;
      } else tile.scales.set(scales.subarray(first, end));
      tile.compare();
      visit(tile.cosines, first, end - first);
    }
  }
}
