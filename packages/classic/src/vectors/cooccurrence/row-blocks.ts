import { type SparseMatrix, SparseMatrixBuilder } from "@woodchuck/core";
import type { Column, Shelf, Shelved } from "../../sorting/shelf";

/** Consecutive whole rows of a matrix. Within a row, columns ascend. */
export interface RowBlock extends SparseMatrix {
  readonly firstRow: number;
}

/** A block ends with the row that brings it to this many entries. */
const BLOCK_ENTRIES = 2 ** 16;

/** Shelves rows in blocks: the first row, the number of rows, their starts, the columns and the values. */
export class RowWriter {
  /** Takes the entries of the open row. */
  readonly rows = new SparseMatrixBuilder();
  private blocks: Shelved[] = [];
  private packed = new Int32Array(0);
  private firstRow = 0;
  private entryCount = 0;

  constructor(private readonly shelf: Shelf) {}

  start(firstRow: number): void {
    this.firstRow = firstRow;
    this.blocks = [];
    this.entryCount = 0;
  }

  endRow(): void {
    this.rows.endRow();
    if (this.rows.entryCount >= BLOCK_ENTRIES) this.flush();
  }

  finish(): { blocks: Column; entryCount: number } {
    if (this.rows.rowCount > 0) this.flush();
    return { blocks: this.blocks, entryCount: this.entryCount };
  }

  private flush(): void {
    const { rowCount, entryCount, rowStarts, columns, values } = this.rows;
    const columnsAt = 3 + rowCount;
    const length = columnsAt + 2 * entryCount;
    if (this.packed.length < length) this.packed = new Int32Array(2 * length);
    const { packed } = this;
    packed.set([this.firstRow, rowCount]);
    packed.set(rowStarts.subarray(0, rowCount + 1), 2);
    packed.set(columns.subarray(0, entryCount), columnsAt);
    packed.set(new Int32Array(values.buffer, 0, entryCount), columnsAt + entryCount);
    this.blocks.push(this.shelf.put(packed.subarray(0, length)));
    this.firstRow += rowCount;
    this.entryCount += entryCount;
    this.rows.clear();
  }
}

/** Views a block that `RowWriter` has shelved. */
export function rowsOf(packed: Int32Array): RowBlock {
  const [firstRow, rowCount] = packed;
  const columnsAt = 3 + rowCount;
  const entryCount = packed[columnsAt - 1];
  return {
    firstRow,
    rowCount,
    rowStarts: packed.subarray(2, columnsAt),
    columns: packed.subarray(columnsAt, columnsAt + entryCount),
    values: new Float32Array(packed.buffer, packed.byteOffset + 4 * (columnsAt + entryCount), entryCount),
  };
}
