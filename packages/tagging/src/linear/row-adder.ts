import { IntList } from "@woodchuck/core";
import { END, PlainRows, type RowTable } from "./row-table";
import { SimdRows } from "./simd-rows";
import type { Weights } from "./weights";

/**
 * Adds up rows that have a score for each tag, in steps: features' weights, and earlier sums that were kept.
 * The commonest features, whose rows are mostly filled, are spread out beside those sums.
 */
export class RowAdder {
  readonly pitch: number;
  /** The caller lists the terms of some sums here, each sum closed by `END`, and then calls `keep` or `take`. */
  readonly terms = new IntList();
  private readonly table: RowTable;
  private readonly featureCount: number;
  private readonly denseCount: number;
  private keptRows = 0;

  constructor(weights: Weights) {
    const { tagCount, rowStarts } = weights;
    this.pitch = 4 * Math.ceil(tagCount / 4);
    this.table = createTable(weights, this.pitch);
    this.featureCount = rowStarts.length - 1;

    // As many as are two thirds filled between them.
    let denseCount = 0;
    while (denseCount < this.featureCount && (denseCount - 8) * tagCount <= 1.5 * rowStarts[denseCount]) {
      this.terms.push(denseCount++);
      this.terms.push(END);
    }
    this.denseCount = denseCount;
    this.table.sum(this.terms, denseCount, 0, 0);
    this.terms.clear();
  }

  /** `keep` and `take` may replace this array. */
  get scores(): Int16Array {
    return this.table.scores;
  }

  /** How many scores have been kept. */
  get keptCount(): number {
    return this.keptRows * this.pitch;
  }

  forgetKept(): void {
    this.keptRows = 0;
  }

  /** Works out the `count` sums that are listed, and gives the term for the first. The others follow it. */
  keep(count: number): number {
    this.take(count);
    this.keptRows += count;
    return this.featureCount + this.keptRows - count;
  }

  /** Works out the `count` sums that are listed, and gives where they lie in `scores` until the next call. */
  take(count: number): number {
    const firstRow = this.denseCount + this.keptRows;
    this.table.sum(this.terms, count, this.denseCount, firstRow);
    this.terms.clear();
    return firstRow * this.pitch;
  }
}

function createTable(weights: Weights, pitch: number): RowTable {
  try {
    return new SimdRows(weights, pitch);
  } catch {
    return new PlainRows(weights, pitch);
  }
}
