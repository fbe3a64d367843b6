import type { LabelledMatrix, Targets } from "@woodchuck/classic";
import { columnFrequencies, type SparseMatrix } from "@woodchuck/core";
import type { LabelSets, SparseBatch } from "../ops/tensor-ops";

export interface Batch extends SparseBatch, LabelSets {
  /**
   * For each table row, the part of its penalty that falls to this batch's mean loss. A feature's
   * penalty is split among the examples that have it, so sparse steps add up to the whole objective.
   */
  readonly shares: Float32Array;
}

/**
 * Examples cut into batches once, for all epochs, because cutting costs as much as a step. Each
 * example gains the bias, which is always 1 and never penalised. It has the table's row 0, and
 * feature f has row f + 1.
 */
export class Batches {
  readonly count: number;
  readonly exampleCount: number;
  /** The batches' arrays, end to end. */
  private readonly all: Batch;
  /** Where each batch starts in the arrays of entries, of table rows and of labels. */
  private readonly entryStarts: Int32Array;
  private readonly tableStarts: Int32Array;
  private readonly labelStarts: Int32Array;

  /** Cuts all the examples, taken in `order`, into batches of up to `size`. */
  constructor({ matrix, targets, featureCount }: LabelledMatrix, order: Int32Array, size: number) {
    const { rowCount } = matrix;
    this.exampleCount = rowCount;
    this.count = Math.ceil(rowCount / size);
    this.entryStarts = new Int32Array(this.count + 1);
    this.tableStarts = new Int32Array(this.count + 1);
    this.labelStarts = new Int32Array(this.count + 1);
    const entries = rowCount + matrix.rowStarts[rowCount];
    this.all = {
      rowStarts: new Int32Array(rowCount + this.count),
      columns: new Int32Array(entries),
      values: new Float32Array(entries),
      tableRows: new Int32Array(entries),
      shares: new Float32Array(entries),
      starts: new Int32Array(rowCount + this.count),
      labels: new Int32Array(targets.starts[rowCount]),
    };
    const frequencies = columnFrequencies(matrix, featureCount);
    const lastPositions = new Int32Array(1 + featureCount).fill(-1);
    for (let batch = 0; batch < this.count; batch++) {
      const rows = order.subarray(this.firstExample(batch), this.firstExample(batch + 1));
      this.copyRows(batch, matrix, rows);
      this.copyLabels(batch, targets, rows);
      this.renumber(batch, lastPositions);
      this.sharePenalties(batch, frequencies, rows.length);
    }
  }

  at(batch: number): Batch {
    const { all, entryStarts, tableStarts, labelStarts } = this;
    const [first, end] = [this.firstExample(batch) + batch, this.firstExample(batch + 1) + batch + 1];
    return {
      rowStarts: all.rowStarts.subarray(first, end),
      columns: all.columns.subarray(entryStarts[batch], entryStarts[batch + 1]),
      values: all.values.subarray(entryStarts[batch], entryStarts[batch + 1]),
      tableRows: all.tableRows.subarray(tableStarts[batch], tableStarts[batch + 1]),
      shares: all.shares.subarray(tableStarts[batch], tableStarts[batch + 1]),
      starts: all.starts.subarray(first, end),
      labels: all.labels.subarray(labelStarts[batch], labelStarts[batch + 1]),
    };
  }

  /** Batches are equally large: the mean over a short last one would give its few examples a full step. */
  private firstExample(batch: number): number {
    return Math.floor((batch * this.exampleCount) / this.count);
  }

  /** Copies a batch's entries, with table rows for columns. */
  private copyRows(batch: number, source: SparseMatrix, rows: Int32Array): void {
    const { rowStarts, columns, values } = this.all;
    const { rowStarts: sourceStarts, columns: features, values: sourceValues } = source;
    const first = this.entryStarts[batch];
    const firstStart = this.firstExample(batch) + batch + 1;
    let entry = first;
    for (let index = 0; index < rows.length; index++) {
      values[entry++] = 1;
      for (let from = sourceStarts[rows[index]], end = sourceStarts[rows[index] + 1]; from < end; from++) {
        columns[entry] = features[from] + 1;
        values[entry++] = sourceValues[from];
      }
      rowStarts[firstStart + index] = entry - first;
    }
    this.entryStarts[batch + 1] = entry;
  }

  private copyLabels(batch: number, source: Targets, rows: Int32Array): void {
    const { starts, labels } = this.all;
    const first = this.labelStarts[batch];
    const firstStart = this.firstExample(batch) + batch + 1;
    let end = first;
    for (let index = 0; index < rows.length; index++) {
      for (let from = source.starts[rows[index]]; from < source.starts[rows[index] + 1]; from++)
        labels[end++] = source.labels[from];
      starts[firstStart + index] = end - first;
    }
    this.labelStarts[batch + 1] = end;
  }

  /** Lists a batch's table rows, and counts their uses. `lastPositions` has each one's latest place in `tableRows`. */
  private renumber(batch: number, lastPositions: Int32Array): void {
    const { columns, tableRows, shares } = this.all;
    const first = this.tableStarts[batch];
    let end = first;
    for (let entry = this.entryStarts[batch], last = this.entryStarts[batch + 1]; entry < last; entry++) {
      const row = columns[entry];
      const seenAt = lastPositions[row];
      // All ones if the row is new to the batch. A branch here would be mispredicted half the time.
      const isNew = (seenAt - first) >> 31;
      const position = (end & isNew) | (seenAt & ~isNew);
      tableRows[end] = row;
      end -= isNew;
      lastPositions[row] = position;
      shares[position]++;
      columns[entry] = position - first;
    }
    this.tableStarts[batch + 1] = end;
  }

  private sharePenalties(batch: number, frequencies: Int32Array, size: number): void {
    const { tableRows, shares } = this.all;
    const first = this.tableStarts[batch];
    shares[first] = 0;
    for (let position = first + 1, end = this.tableStarts[batch + 1]; position < end; position++)
      shares[position] /= size * frequencies[tableRows[position] - 1];
  }
}
