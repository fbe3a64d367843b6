import type { LabelledMatrix } from "@woodchuck/classic";
import { columnFrequencies, withRoom } from "@woodchuck/core";
import type { SparseBatch } from "../ops/tensor-ops";

export interface Batch extends SparseBatch {
  readonly classes: Int32Array;
  /**
   * For each table row, the part of its penalty that falls to this batch's mean loss. A feature's
   * penalty is split among the examples that have it, so sparse steps add up to the whole objective.
   */
  readonly shares: Float32Array;
}

/** Cuts examples into batches. Each example gains the bias: one more feature, always 1 and never penalised. */
export class Batcher {
  /** Two numbers a feature, side by side for the cache: its column in the batch (0 while it has none), and how many examples have it. */
  private readonly features: Int32Array;
  private rowStarts = new Int32Array(0);
  private classes = new Int32Array(0);
  private columns = new Int32Array(0);
  private values = new Float32Array(0);
  private tableRows = new Int32Array(0);
  private shares = new Float32Array(0);

  constructor(
    private readonly data: LabelledMatrix,
    /** The examples to draw on, in the order that batches take them. */
    readonly rows: Int32Array,
    private readonly featureCount: number,
  ) {
    this.features = new Int32Array(2 * featureCount);
    columnFrequencies(data.matrix, featureCount, rows).forEach(
      (count, feature) => (this.features[2 * feature + 1] = count),
    );
  }

  /**
   * Batches of up to `size` examples, each reusing the arrays of the last. They are equally large,
   * because the mean over a short last batch would give its few examples a full step.
   */
  *batches(size: number): Generator<Batch> {
    const count = Math.ceil(this.rows.length / size);
    const startOf = (batch: number) => Math.floor((batch * this.rows.length) / count);
    for (let batch = 0; batch < count; batch++)
      yield this.batch(this.rows.subarray(startOf(batch), startOf(batch + 1)));
  }

  private batch(rows: Int32Array): Batch {
    this.reserve(rows);
    const { features, rowStarts, classes, columns, values, tableRows, shares } = this;
    const { rowStarts: starts, columns: sourceFeatures, values: sourceValues } = this.data.matrix;
    let entries = 0;
    let used = 1;
    tableRows[0] = this.featureCount;
    for (let row = 0; row < rows.length; row++) {
      columns[entries] = 0;
      values[entries++] = 1;
      for (let entry = starts[rows[row]], end = starts[rows[row] + 1]; entry < end; entry++) {
        const feature = sourceFeatures[entry];
        let column = features[2 * feature];
        if (column === 0) {
          features[2 * feature] = column = used++;
          tableRows[column] = feature;
          shares[column] = 0;
        }
        shares[column]++;
        columns[entries] = column;
        values[entries++] = sourceValues[entry];
      }
      rowStarts[row + 1] = entries;
      classes[row] = this.data.classes[rows[row]];
    }
    for (let column = 1; column < used; column++) {
      features[2 * tableRows[column]] = 0;
      shares[column] /= rows.length * features[2 * tableRows[column] + 1];
    }
    return {
      rowStarts: rowStarts.subarray(0, rows.length + 1),
      classes: classes.subarray(0, rows.length),
      columns: columns.subarray(0, entries),
      values: values.subarray(0, entries),
      tableRows: tableRows.subarray(0, used),
      shares: shares.subarray(0, used),
    };
  }

  private reserve(rows: Int32Array): void {
    const { rowStarts } = this.data.matrix;
    let entries = rows.length;
    for (let row = 0; row < rows.length; row++) entries += rowStarts[rows[row] + 1] - rowStarts[rows[row]];
    this.rowStarts = withRoom(this.rowStarts, rows.length + 1);
    this.classes = withRoom(this.classes, rows.length);
    this.columns = withRoom(this.columns, entries);
    this.values = withRoom(this.values, entries);
    this.tableRows = withRoom(this.tableRows, entries);
    this.shares = withRoom(this.shares, entries);
  }
}
