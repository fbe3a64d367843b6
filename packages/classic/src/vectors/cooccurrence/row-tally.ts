import type { WordRange } from "../../sorting/word-ranges";
import type { CountedRows } from "./job";
import type { RowWriter } from "./row-blocks";

/** Sums records that come in order of word. One row is open at a time, as a dense array that stays in the cache. */
export class RowTally {
  private readonly sums: Float64Array;
  /** A bit for each column of the open row. They give its columns in order, with a sort of `groups` alone. */
  private readonly marks: Int32Array;
  /** The places in `marks` that are not zero. */
  private readonly groups: Int32Array;
  private groupCount = 0;
  private range: WordRange = { from: 0, to: 0 };
  private row = 0;
  private totals = new Float64Array(0);

  constructor(
    columnCount: number,
    private readonly weights: Float64Array,
    private readonly writer: RowWriter,
  ) {
    this.sums = new Float64Array(columnCount);
    this.marks = new Int32Array(Math.ceil(columnCount / 32));
    this.groups = new Int32Array(this.marks.length);
  }

  start(range: WordRange): void {
    this.range = range;
    this.totals = new Float64Array(range.to - range.from);
    this.writer.start((this.row = range.from));
  }

  add(records: Int32Array): void {
    const { sums, marks, groups, weights } = this;
    const slots = weights.length;
    for (let at = 0; at < records.length; at += 1 + slots) {
      while (this.row < records[at]) this.endRow();
      for (let slot = 0; slot < slots; slot++) {
        const column = records[at + 1 + slot];
        if (column < 0) continue;
        sums[column] += weights[slot];
        const group = column >> 5;
        const marked = marks[group];
        if (marked === 0) groups[this.groupCount++] = group;
        marks[group] = marked | (1 << column);
      }
    }
  }

  finish(): CountedRows {
    while (this.row < this.range.to) this.endRow();
    return { ...this.writer.finish(), totals: this.totals };
  }

  private endRow(): void {
    const { sums, marks, groupCount } = this;
    const { rows } = this.writer;
    const groups = this.groups.subarray(0, groupCount).sort();
    let total = 0;
    for (let at = 0; at < groupCount; at++) {
      const group = groups[at];
      for (let bits = marks[group]; bits !== 0; bits &= bits - 1) {
        const column = 32 * group + 31 - Math.clz32(bits & -bits);
        rows.push(column, sums[column]);
        total += sums[column];
        sums[column] = 0;
      }
      marks[group] = 0;
    }
    this.groupCount = 0;
    this.totals[this.row++ - this.range.from] = total;
    this.writer.endRow();
  }
}
