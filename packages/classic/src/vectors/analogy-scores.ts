import { type AnalogyMethod, OptionError } from "@woodchuck/core";

/** Keeps a candidate opposite to `a` from dividing by zero. It is gensim's value. */
export const EPSILON = 1e-6;

/**
 * Fills `scores` for "a is to b as c is to what?". The candidates' cosines with the three words begin at `a`, `b`
 * and `c`.
 */
type Scorer = (cosines: Float32Array, a: number, b: number, c: number, scores: Float32Array) => void;

const scorers: Record<AnalogyMethod, Scorer> = {
  // cos(x, b) − cos(x, a) + cos(x, c)
  add(cosines, a, b, c, scores) {
    for (let at = 0; at < scores.length; at++)
      scores[at] = cosines[b + at] - cosines[a + at] + cosines[c + at];
  },
  // cos(x, b) × cos(x, c) / (cos(x, a) + ε), with each cosine moved to lie between 0 and 1
  multiply(cosines, a, b, c, scores) {
    for (let at = 0; at < scores.length; at++)
      scores[at] =
        ((1 + cosines[b + at]) * (1 + cosines[c + at])) / (2 * (1 + cosines[a + at]) + 4 * EPSILON);
  },
};

export function analogyScorer(method: AnalogyMethod): Scorer {
  if (Object.hasOwn(scorers, method)) return scorers[method];
  throw new OptionError(`\`method\` must be add or multiply, not ${JSON.stringify(method)}`);
}
