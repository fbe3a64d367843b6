import type { Targets } from "../linear/learner";
import { selectionLoss } from "./held-out-score";

const ROUNDS = 6;
const MOST_MEMBERS = 4;
/** A larger and slower model must lower the log loss by this share. */
export const CLEAR_GAIN = 0.002;

/**
 * The weights of an average of models with a low held-out log loss. Each round adds the model that helps
 * most, which may be a member already (Caruana et al. 2004).
 */
export function blend(allScores: readonly Float64Array[], targets: Targets): number[] {
  const votes = allScores.map(() => 0);
  const sum = new Float64Array(allScores[0].length);
  const mean = new Float64Array(sum.length);
  let best = { loss: Infinity, weights: votes };
  for (let round = 1; round <= ROUNDS; round++) {
    const full = votes.filter(Boolean).length === MOST_MEMBERS;
    const losses = allScores.map((scores, model) => {
      if (full && votes[model] === 0) return Infinity;
      for (let at = 0; at < sum.length; at++) mean[at] = (sum[at] + scores[at]) / round;
      return selectionLoss(mean, targets);
    });
    const chosen = losses.indexOf(Math.min(...losses));
    votes[chosen]++;
    allScores[chosen].forEach((score, at) => (sum[at] += score));
    if (losses[chosen] < best.loss * (1 - CLEAR_GAIN))
      best = { loss: losses[chosen], weights: votes.map((count) => count / round) };
  }
  return best.weights;
}
