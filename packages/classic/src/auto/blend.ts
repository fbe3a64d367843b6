import { argmax } from "@woodchuck/core";
import type { Targets } from "../linear/learner";
import { exampleCount } from "../linear/targets";

/** The mean log loss of rows of log-odds; with several labels, the mean over labels too. */
export function logLossOf(scores: Float64Array, targets: Targets): number {
  const { labelCount, multiLabel, starts, labels } = targets;
  let loss = 0;
  for (let example = 0; example < exampleCount(targets); example++) {
    const [first, end] = [example * labelCount, (example + 1) * labelCount];
    // −ln σ(s) = softplus(s) − s, and −ln softmax(s) = logsumexp(s) − s.
    for (let at = starts[example]; at < starts[example + 1]; at++) loss -= scores[first + labels[at]];
    if (multiLabel) {
      let product = 1;
      for (let at = first; at < end; at++) {
        loss += Math.max(0, scores[at]);
        product *= 1 + Math.exp(-Math.abs(scores[at]));
        if (product > 1e300) [loss, product] = [loss + Math.log(product), 1];
      }
      loss += Math.log(product);
    } else {
      const largest = scores[first + argmax(scores.subarray(first, end))];
      let total = 0;
      for (let at = first; at < end; at++) total += Math.exp(scores[at] - largest);
      loss += largest + Math.log(total);
    }
  }
  return loss / (multiLabel ? scores.length : exampleCount(targets));
}

const ROUNDS = 6;
const MOST_MEMBERS = 4;
/** A larger and slower model must lower the log loss by this share. */
const CLEAR_GAIN = 0.002;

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
      return logLossOf(mean, targets);
    });
    const chosen = losses.indexOf(Math.min(...losses));
    votes[chosen]++;
    allScores[chosen].forEach((score, at) => (sum[at] += score));
    if (losses[chosen] < best.loss * (1 - CLEAR_GAIN))
      best = { loss: losses[chosen], weights: votes.map((count) => count / round) };
  }
  return best.weights;
}

export function blendedScores(allScores: readonly Float64Array[], weights: readonly number[]): Float64Array {
  const blended = new Float64Array(allScores[0].length);
  weights.forEach((weight, model) => {
    if (weight > 0) allScores[model].forEach((score, at) => (blended[at] += weight * score));
  });
  return blended;
}
