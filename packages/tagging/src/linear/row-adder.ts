import { clampSteps, stepsOf, tagOf, type Weights } from "./weights";

/** Rows are summed this many tags at a time, in registers. */
const BLOCK = 6;

/**
 * Adds up rows that have a score for each tag, in steps: features' weights, and earlier sums that were kept.
 * The commonest features, whose rows are mostly filled, are spread out beside those sums.
 */
export class RowAdder {
  private readonly sums: Int32Array;
  readonly pitch: number;
  private pool: Int16Array;
  private used: number;
  private readonly denseCount: number;
  private readonly rows = new Int32Array(64);
  private rowCount = 0;

  constructor(private readonly weights: Weights) {
    const { tagCount, rowStarts, entries } = weights;
    const pitch = (this.pitch = BLOCK * Math.ceil(tagCount / BLOCK));
    this.sums = new Int32Array(pitch);

    // As many as are two thirds filled between them.
    let denseCount = 0;
    while (denseCount + 1 < rowStarts.length && (denseCount - 8) * tagCount <= 1.5 * rowStarts[denseCount])
      denseCount++;
    this.denseCount = denseCount;
    this.pool = new Int16Array((this.used = denseCount * pitch) + 2 ** 16);
    for (let feature = 0; feature < denseCount; feature++)
      for (let at = rowStarts[feature]; at < rowStarts[feature + 1]; at++)
        this.pool[feature * pitch + tagOf(entries[at])] = stepsOf(entries[at]);
  }

  /** How many scores have been kept. */
  get keptCount(): number {
    return this.used - this.denseCount * this.pitch;
  }

  forgetKept(): void {
    this.used = this.denseCount * this.pitch;
  }

  addFeature(feature: number): void {
    if (feature < this.denseCount) {
      this.addRow(feature * this.pitch);
      return;
    }
    const { sums } = this;
    const { rowStarts, entries } = this.weights;
    for (let at = rowStarts[feature], end = rowStarts[feature + 1]; at < end; at++) {
      const entry = entries[at];
      sums[entry & 0xffff] += entry >> 16;
    }
  }

  addRow(row: number): void {
    if (this.rowCount === this.rows.length) this.flush();
    this.rows[this.rowCount++] = row;
  }

  /** Ends a sum by keeping it, and gives its row. Rows that are kept one after another lie `pitch` apart. */
  keep(): number {
    const { sums, pitch, used } = this;
    if (used + pitch > this.pool.length) {
      const larger = new Int16Array(2 * (used + pitch));
      larger.set(this.pool);
      this.pool = larger;
    }
    this.flush();
    const { pool } = this;
    for (let tag = 0; tag < pitch; tag++) {
      pool[used + tag] = clampSteps(sums[tag]);
      sums[tag] = 0;
    }
    this.used += pitch;
    return used;
  }

  /** Ends a sum by writing it to `scores`, times `scale`. */
  take(scores: Float64Array, scale: number): void {
    const { sums } = this;
    this.flush();
    for (let tag = 0; tag < scores.length; tag++) {
      scores[tag] = scale * sums[tag];
      sums[tag] = 0;
    }
  }

  private flush(): void {
    const { pool, rows, rowCount, sums, pitch } = this;
    for (let tag = 0; tag < pitch; tag += 6) {
      let a = 0,
        b = 0,
        c = 0,
        d = 0,
        e = 0,
        f = 0;
      for (let index = 0; index < rowCount; index++) {
        const at = (rows[index] + tag) | 0;
        a = (a + pool[at]) | 0;
        b = (b + pool[(at + 1) | 0]) | 0;
        c = (c + pool[(at + 2) | 0]) | 0;
        d = (d + pool[(at + 3) | 0]) | 0;
        e = (e + pool[(at + 4) | 0]) | 0;
        f = (f + pool[(at + 5) | 0]) | 0;
      }
      sums[tag] += a;
      sums[tag + 1] += b;
      sums[tag + 2] += c;
      sums[tag + 3] += d;
      sums[tag + 4] += e;
      sums[tag + 5] += f;
    }
    this.rowCount = 0;
  }
}
