/** An average is held in whole numbers of this many parts. */
export const PARTS = 256;

/**
 * Whole-number weights, and their average over all steps. A change at step t is missing from the t steps
 * before it, so after T steps the average is w − (Σ t Δ) / T, and a step touches only what it changes.
 */
export class AveragedWeights {
  private readonly missed: Float64Array;

  constructor(readonly current: Int32Array) {
    this.missed = new Float64Array(current.length);
  }

  add(index: number, change: number, step: number): void {
    this.current[index] += change;
    this.missed[index] += change * step;
  }

  /** The average over `steps` steps, times `PARTS`. */
  average(steps: number): Int32Array {
    const { current, missed } = this;
    const { length } = current;
    const average = new Int32Array(length);
    for (let at = 0; at < length; at++)
      average[at] = Math.floor(PARTS * (current[at] - missed[at] / steps) + 0.5);
    return average;
  }
}
