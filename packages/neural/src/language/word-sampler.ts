import { topIndices } from "@woodchuck/core";

/** Flattens the counts, so that rare words are drawn more often than they occur. */
const POWER = 0.6;

/**
 * Draws the words that stand in for the vocabulary in a sampled softmax. Word w is drawn with a known
 * probability π(w), so Σ exp(logit(w)) / π(w) over a sample is an unbiased estimate of the softmax's sum.
 */
export class WordSampler {
  /** −ln π(w), which is added to a drawn word's logit. */
  readonly offsets: Float32Array;
  /** Σ π up to and with each word. */
  private readonly cumulative: Float64Array;

  /** `samples` must be less than the number of words. */
  constructor(
    counts: Float64Array,
    private readonly samples: number,
  ) {
    const weights = counts.map((count) => (count + 1) ** POWER);
    // π is in proportion to the weight, except that the commonest words stop at 1.
    let weightLeft = weights.reduce((sum, weight) => sum + weight);
    let samplesLeft = samples;
    for (const word of topIndices(weights, samples - 1)) {
      if (weights[word] * samplesLeft < weightLeft) break;
      weightLeft -= weights[word];
      samplesLeft--;
    }
    const chances = weights.map((weight) => Math.min(1, (weight * samplesLeft) / weightLeft));
    this.offsets = Float32Array.from(chances, (chance) => -Math.log(chance));
    let sum = 0;
    this.cumulative = chances.map((chance) => (sum += chance));
  }

  /** Systematic sampling: the words in whose part of `cumulative` lie u, u + 1, u + 2 and so on, for u in [0, 1). */
  draw(uniform: number): Int32Array {
    const { cumulative } = this;
    return new Int32Array(this.samples).map((_, index) => firstAbove(cumulative, uniform + index));
  }
}

/** The first index of a rising array whose value is above `limit`, or else the last. */
export function firstAbove(rising: Float64Array, limit: number): number {
  let [low, high] = [0, rising.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rising[middle] > limit) high = middle;
    else low = middle + 1;
  }
  return low;
}
