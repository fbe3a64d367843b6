import { indices } from "@woodchuck/core";
import type { SparseBatch } from "../ops/tensor-ops";

/** Numbers the rows of a table that one batch uses, in time that does not depend on the table's size. */
export class RowNumbering {
  size = 0;
  private readonly used: Int32Array;
  /** Stale where `used` does not point back. */
  private readonly numbers: Int32Array;

  constructor(tableSize: number) {
    this.used = new Int32Array(tableSize);
    this.numbers = new Int32Array(tableSize);
  }

  clear(): void {
    this.size = 0;
  }

  /** The row's number, which is the next one if the row is new. */
  add(row: number): number {
    const known = this.numbers[row];
    if (known < this.size && this.used[known] === row) return known;
    this.used[this.size] = row;
    return (this.numbers[row] = this.size++);
  }

  addAll(rows: Int32Array): Int32Array {
    return rows.map((row) => this.add(row));
  }

  tableRows(): Int32Array {
    return this.used.slice(0, this.size);
  }
}

/** The batch whose product with a table has the row `tableRows[number]` for each of `numbers`. */
export function selection(numbers: Int32Array, tableRows: Int32Array): SparseBatch {
  const values = new Float32Array(numbers.length).fill(1);
  return { rowStarts: indices(numbers.length + 1), columns: numbers, values, tableRows };
}
