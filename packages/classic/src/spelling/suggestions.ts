export interface Suggestion {
  readonly word: string;
  /** Its share among all the readings that were weighed. */
  readonly probability: number;
}

/** Turns costs, which are −ln of unnormalised probabilities, into the `top` suggestions. */
export function rankByCost(readings: readonly { word: string; cost: number }[], top: number): Suggestion[] {
  const ranked = readings.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost);
  const weights = ranked.map(({ cost }) => Math.exp(ranked[0].cost - cost));
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return ranked.slice(0, top).map(({ word }, rank) => ({ word, probability: weights[rank] / total }));
}
