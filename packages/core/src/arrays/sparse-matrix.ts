import { LimitError } from "../errors";
import { withRoom } from "./growth";

/** Compressed sparse rows: row `r` owns the entries from `rowStarts[r]` up to `rowStarts[r + 1]`. */
export interface SparseMatrix {
  readonly rowCount: number;
  readonly rowStarts: Int32Array;
  readonly columns: Int32Array;
  readonly values: Float32Array;
}

const MAX_ENTRIES = 2 ** 30;

/** Builds a sparse matrix row by row. It is a valid matrix of the finished rows at any time. */
export class SparseMatrixBuilder implements SparseMatrix {
  rowCount = 0;
  entryCount = 0;
  rowStarts = new Int32Array(64);
  columns = new Int32Array(256);
  values = new Float32Array(256);

  /** Appends an entry to the open row. */
  push(column: number, value: number): void {
    if (this.entryCount === this.columns.length) this.reserve(1);
    this.columns[this.entryCount] = column;
    this.values[this.entryCount++] = value;
  }

  endRow(): void {
    this.rowStarts = withRoom(this.rowStarts, this.rowCount + 2);
    this.rowStarts[++this.rowCount] = this.entryCount;
  }

  /** Empties the matrix and keeps its memory. */
  clear(): void {
    this.rowCount = this.entryCount = 0;
  }

  /** Makes room for `count` more entries, for a loop that writes them itself. */
  reserve(count: number): void {
    const length = this.entryCount + count;
    if (length <= this.columns.length) return;
    if (length > MAX_ENTRIES) throw new LimitError(`the data has over ${MAX_ENTRIES} feature values`);
    // Pages that are never written cost nothing, so a matrix of middle size grows in long steps and is copied less.
    const room = Math.max(length, Math.min(16 * this.columns.length, 2 ** 25));
    this.columns = withRoom(this.columns, room);
    this.values = withRoom(this.values, room);
  }
}

/** For each column, the number of rows with an entry in it. Looks at `rows`, or at all of them. */
export function columnFrequencies(matrix: SparseMatrix, columnCount: number, rows?: Int32Array): Int32Array {
  const { rowStarts, columns } = matrix;
  const frequencies = new Int32Array(columnCount);
  for (let index = 0; index < (rows?.length ?? matrix.rowCount); index++) {
    const row = rows ? rows[index] : index;
    for (let entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) frequencies[columns[entry]]++;
  }
  return frequencies;
}
