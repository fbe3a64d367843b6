import { type IntList, withRoom } from "@woodchuck/core";
import { clampSteps, stepsOf, tagOf, type Weights } from "./weights";

/** Closes the terms of one sum. */
export const END = -2;

/** Rows that have a score for each tag, in steps. They lie `pitch` scores apart. */
export interface RowTable {
  /** `sum` may replace this array. */
  readonly scores: Int16Array;
  /**
   * Writes `count` sums to the rows from `firstRow` on. A term is `NONE`, a feature, or else the number of features
   * plus the place of a row after the first `denseCount`. Those rows hold the weights of the first features.
   */
  sum(terms: IntList, count: number, denseCount: number, firstRow: number): void;
}

/** For where WebAssembly is not allowed. */
export class PlainRows implements RowTable {
  scores = new Int16Array(0);
  private readonly sums: Int32Array;

  constructor(
    private readonly weights: Weights,
    private readonly pitch: number,
  ) {
    this.sums = new Int32Array(pitch);
  }

  sum({ items, length }: IntList, count: number, denseCount: number, firstRow: number): void {
    const { sums, pitch } = this;
    const { rowStarts, entries } = this.weights;
    const featureCount = rowStarts.length - 1;
    const scores = (this.scores = withRoom(this.scores, (firstRow + count) * pitch));
    for (let index = 0, target = firstRow * pitch; index < length; index++) {
      const term = items[index];
      if (term === END) {
        for (let tag = 0; tag < pitch; tag++) {
          scores[target++] = clampSteps(sums[tag]);
          sums[tag] = 0;
        }
      } else if (term >= denseCount && term < featureCount) {
        for (let at = rowStarts[term]; at < rowStarts[term + 1]; at++)
          sums[tagOf(entries[at])] += stepsOf(entries[at]);
      } else if (term >= 0) {
        const row = pitch * (term < denseCount ? term : term - featureCount + denseCount);
        for (let tag = 0; tag < pitch; tag++) sums[tag] += scores[row + tag];
      }
    }
  }
}
