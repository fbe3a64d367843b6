/**
 * Every smoothing here but stupid backoff has one form. For a context h whose counts c(hw) sum to S,
 *
 *     p(w|h) = kept(c(hw)) / S + γ(h) p(w|h′),    γ(h) = 1 − Σ kept(c(hw)) / S,
 *
 * where h′ drops the oldest word of h, and the uniform distribution lies below the unigrams. So a
 * smoothing need only say how much of a count is kept. Pruned n-grams keep nothing.
 */
export interface Smoother {
  kept(this: void, order: number, count: number, total: number): number;
  /** What it estimated, for the model's provenance. */
  readonly figures?: Readonly<Record<string, unknown>>;
}

/** p(w|h) = c(hw) / S. Only a context that was never seen falls back on a shorter one. */
export const maximumLikelihood: Smoother = { kept: (_, count) => count };

/** p(w|h) = (c(hw) + k) / (S + kV). The lower orders count nothing, so p(w|h′) is 1 / V. */
export function addK(k: number, predictedWords: number): Smoother {
  return { kept: (_, count, total) => (count * total) / (total + k * predictedWords) };
}
