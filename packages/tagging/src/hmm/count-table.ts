import { indices } from "@woodchuck/core";

/** How often each column goes with each row. Only the cells above zero are held, in order of row and then column. */
export class CountTable {
  /** The sum of each row. */
  readonly totals: Float64Array;

  constructor(
    /** The first cell of each row, and then the number of cells. */
    readonly starts: Int32Array,
    readonly columns: Int32Array,
    readonly counts: Int32Array,
  ) {
    this.totals = new Float64Array(starts.length - 1);
    for (let row = 0; row < this.totals.length; row++)
      for (let cell = starts[row]; cell < starts[row + 1]; cell++) this.totals[row] += counts[cell];
  }

  /** Counts the pairs `rows[i]`, `columns[i]`, each `weights[i]` times. */
  static tally(rowCount: number, rows: Int32Array, columns: Int32Array, weights?: Int32Array): CountTable {
    const order = sortedBy(rows, sortedBy(columns, indices(rows.length)));
    const starts = new Int32Array(rowCount + 1);
    const distinct = new Int32Array(rows.length);
    const counts = new Int32Array(rows.length);
    let cells = 0;
    for (let row = 0, at = 0; row < rowCount; starts[++row] = cells) {
      for (; at < order.length && rows[order[at]] === row; at++) {
        const column = columns[order[at]];
        if (cells === starts[row] || distinct[cells - 1] !== column) distinct[cells++] = column;
        counts[cells - 1] += weights ? weights[order[at]] : 1;
      }
    }
    return new CountTable(starts, distinct.slice(0, cells), counts.slice(0, cells));
  }

  get rowCount(): number {
    return this.totals.length;
  }

  get cellCount(): number {
    return this.columns.length;
  }

  /** How many different columns a row has. */
  widthOf(row: number): number {
    return this.starts[row + 1] - this.starts[row];
  }

  /** The number of a cell, or −1 if its count is zero. */
  cellAt(row: number, column: number): number {
    for (let low = this.starts[row], high = this.starts[row + 1]; low < high;) {
      const middle = (low + high) >>> 1;
      if (this.columns[middle] === column) return middle;
      if (this.columns[middle] < column) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  /** The row of each cell. */
  cellRows(): Int32Array {
    const rows = new Int32Array(this.cellCount);
    for (let row = 0; row < this.rowCount; row++)
      for (let cell = this.starts[row]; cell < this.starts[row + 1]; cell++) rows[cell] = row;
    return rows;
  }

  /** Adds a row's counts, each multiplied by `scale`, to `sums`. */
  addRow(row: number, scale: number, sums: Float64Array): void {
    const { starts, columns, counts } = this;
    for (let cell = starts[row]; cell < starts[row + 1]; cell++) sums[columns[cell]] += scale * counts[cell];
  }
}

/** A stable counting sort of `items` by `keys[item]`. */
function sortedBy(keys: Int32Array, items: Int32Array): Int32Array {
  let largest = 0;
  for (let at = 0; at < keys.length; at++) if (keys[at] > largest) largest = keys[at];
  const next = new Int32Array(largest + 2);
  for (let at = 0; at < keys.length; at++) next[keys[at] + 1]++;
  for (let key = 0; key < largest; key++) next[key + 1] += next[key];
  const sorted = new Int32Array(items.length);
  for (let at = 0; at < items.length; at++) sorted[next[keys[items[at]]]++] = items[at];
  return sorted;
}
