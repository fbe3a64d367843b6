import type { LabelledMatrix } from "@woodchuck/classic";
import { columnFrequencies } from "@woodchuck/core";
import type { SparseBatch } from "../ops/tensor-ops";

export interface Batch extends SparseBatch {
  readonly classes: Int32Array;
  /**
   * For each table row, the part of its penalty that falls to this batch's mean loss. A feature's
   * penalty is split among the examples that have it, so sparse steps add up to the whole objective.
   */
  readonly shares: Float32Array;
}

const BIAS = -1;

/**
 * Examples cut into batches once, for all epochs, because cutting costs more than a step. Each
 * example gains the bias: one more feature, always 1 and never penalised.
 */
export class Batches {
  readonly count: number;
  readonly exampleCount: number;
  /** The batches' arrays, end to end. */
  private readonly all: Batch;
  /** Where each batch starts in the arrays of entries, and in those of table rows. */
  private readonly entryStarts: Int32Array;
  private readonly tableStarts: Int32Array;

  /** Cuts `rows`, in their order, into batches of up to `size`. */
  constructor({ matrix, classes }: LabelledMatrix, rows: Int32Array, featureCount: number, size: number) {
    this.exampleCount = rows.length;
    this.count = Math.ceil(rows.length / size);
    this.entryStarts = new Int32Array(this.count + 1);
    this.tableStarts = new Int32Array(this.count + 1);
    const entries = rows.reduce((sum, row) => sum + 1 + matrix.rowStarts[row + 1] - matrix.rowStarts[row], 0);
    this.all = {
      classes: rows.map((row) => classes[row]),
      rowStarts: new Int32Array(rows.length + this.count),
      columns: new Int32Array(entries),
      values: new Float32Array(entries),
      tableRows: new Int32Array(entries),
      shares: new Float32Array(entries),
    };
    const frequencies = columnFrequencies(matrix, featureCount, rows);
    const lastPositions = new Int32Array(featureCount);
    for (let batch = 0; batch < this.count; batch++) {
      this.copyRows(batch, matrix, rows);
      this.renumber(batch, lastPositions, frequencies);
    }
  }

  at(batch: number): Batch {
    const { all, entryStarts, tableStarts } = this;
    const [first, end] = [this.firstExample(batch), this.firstExample(batch + 1)];
    return {
      classes: all.classes.subarray(first, end),
      rowStarts: all.rowStarts.subarray(first + batch, end + batch + 1),
      columns: all.columns.subarray(entryStarts[batch], entryStarts[batch + 1]),
      values: all.values.subarray(entryStarts[batch], entryStarts[batch + 1]),
      tableRows: all.tableRows.subarray(tableStarts[batch], tableStarts[batch + 1]),
      shares: all.shares.subarray(tableStarts[batch], tableStarts[batch + 1]),
    };
  }

  /** Batches are equally large: the mean over a short last one would give its few examples a full step. */
  private firstExample(batch: number): number {
    return Math.floor((batch * this.exampleCount) / this.count);
  }

  /** Copies a batch's entries, with features for columns and `BIAS` for the bias. */
  private copyRows(batch: number, source: LabelledMatrix["matrix"], rows: Int32Array): void {
    const { rowStarts, columns, values } = this.all;
    const first = this.entryStarts[batch];
    let entry = first;
    for (let example = this.firstExample(batch); example < this.firstExample(batch + 1); example++) {
      columns[entry] = BIAS;
      values[entry++] = 1;
      for (
        let from = source.rowStarts[rows[example]], end = source.rowStarts[rows[example] + 1];
        from < end;
        from++
      ) {
        columns[entry] = source.columns[from];
        values[entry++] = source.values[from];
      }
      rowStarts[example + batch + 1] = entry - first;
    }
    this.entryStarts[batch + 1] = entry;
  }

  /** Numbers a batch's features from 1, after the bias. `lastPositions` has each one's latest place in `tableRows`. */
  private renumber(batch: number, lastPositions: Int32Array, frequencies: Int32Array): void {
    const { columns, tableRows, shares } = this.all;
    const first = this.tableStarts[batch];
    let end = first + 1;
    tableRows[first] = frequencies.length;
    for (let entry = this.entryStarts[batch], last = this.entryStarts[batch + 1]; entry < last; entry++) {
      const feature = columns[entry];
      if (feature === BIAS) {
        columns[entry] = 0;
        continue;
      }
      if (lastPositions[feature] <= first) tableRows[(lastPositions[feature] = end++)] = feature;
      shares[lastPositions[feature]]++;
      columns[entry] = lastPositions[feature] - first;
    }
    const size = this.firstExample(batch + 1) - this.firstExample(batch);
    for (let position = first + 1; position < end; position++)
      shares[position] /= size * frequencies[tableRows[position]];
    this.tableStarts[batch + 1] = end;
  }
}
