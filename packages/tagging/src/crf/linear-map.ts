import type { Workshop } from "./workshop";

/** Rows and cells that make one task, few enough that the rows are still in cache when their cells are added. */
const PART_WORK = 16_384;

/**
 * A matrix of zeros and ones between tables of floats, whose rows are `stride` long. Row `r` of the result is the
 * sum of the source's `rows` from `rowStarts[r]` up to `rowStarts[r + 1]`, plus some single cells.
 */
export interface MapEntries {
  readonly rowStarts: Int32Array;
  readonly rows: Int32Array;
  /** Pairs of a cell of the result and a cell of the source, in order of the result's row. */
  readonly cells: Int32Array;
}

/** Applies such a matrix, which lies in the workshop's memory. One thread sums each row, so none waits for another. */
export class LinearMap {
  /** The first row and the first cell of each part, and then the ends. */
  private readonly parts: Int32Array;

  constructor(
    private readonly workshop: Workshop,
    readonly entries: MapEntries,
    private readonly stride: number,
  ) {
    const { rowStarts, cells } = entries;
    const rowCount = rowStarts.length - 1;
    const parts = [0, 0];
    for (let row = 1, cell = 0, done = 0; row <= rowCount; row++) {
      while (2 * cell < cells.length && cells[2 * cell] < row * stride) cell++;
      const work = ((row + rowStarts[row] - rowStarts[0]) * stride) / 4 + cell;
      if (work - done < PART_WORK && row < rowCount) continue;
      parts.push(row, cell);
      done = work;
    }
    this.parts = workshop.integers(parts.length);
    this.parts.set(parts);
  }

  /** The arguments are addresses. */
  apply(target: number, rowSource: number, cellSource: number): void {
    const { parts, stride } = this;
    const { rowStarts, rows, cells } = this.entries;
    const { team } = this.workshop;
    const count = parts.length / 2 - 1;
    const addresses = [parts, rowStarts, rows, cells].map((array) => array.byteOffset);
    team.run("applyMap", count, team.tasksFor(16 * count * PART_WORK, 16), [
      ...addresses,
      4 * stride,
      target,
      rowSource,
      cellSource,
    ]);
  }
}
