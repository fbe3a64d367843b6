import { roundUp } from "@woodchuck/core";
import type { WeightLayout } from "../linear/weight-layout";

/**
 * Where each parameter lies in the vector that is optimised. It is a table whose rows have a float for each tag and
 * one for the sentence's boundary: the transitions, then the features that have a weight for every tag, and then
 * the weights of the rare features, packed end to end.
 */
export class Parameters {
  readonly tagCount: number;
  readonly stride: number;
  /** How many features have a full row. */
  readonly denseCount: number;
  /** The row of feature 0. */
  readonly firstDenseRow: number;
  /** Added to the place of a rare feature's weight in the layout, it gives its place here. */
  readonly rareShift: number;
  readonly rowCount: number;

  constructor(readonly layout: WeightLayout) {
    const { tagCount, rowStarts, tags } = layout;
    let denseCount = 0;
    while (rowStarts[denseCount + 1] === (denseCount + 1) * tagCount) denseCount++;
    this.tagCount = tagCount;
    this.stride = roundUp(tagCount + 1, 4);
    this.denseCount = denseCount;
    this.firstDenseRow = tagCount + 1;
    this.rareShift = (this.firstDenseRow + denseCount) * this.stride - denseCount * tagCount;
    this.rowCount = Math.ceil((this.rareShift + tags.length) / this.stride);
  }

  /** The features' weights as the layout orders them, and the transitions as a square table. */
  unpack(vector: Float32Array): { weights: Float32Array; transitions: Float32Array } {
    const { tagCount, stride, denseCount, firstDenseRow, rareShift } = this;
    const weights = new Float32Array(this.layout.tags.length);
    const transitions = new Float32Array((tagCount + 1) ** 2);
    const copyRows = (target: Float32Array, first: number, rows: number, width: number) => {
      for (let row = 0; row < rows; row++)
        for (let at = 0; at < width; at++) target[row * width + at] = vector[(first + row) * stride + at];
    };
    copyRows(transitions, 0, tagCount + 1, tagCount + 1);
    copyRows(weights, firstDenseRow, denseCount, tagCount);
    weights.set(
      vector.subarray(rareShift + denseCount * tagCount, rareShift + weights.length),
      denseCount * tagCount,
    );
    return { weights, transitions };
  }
}
