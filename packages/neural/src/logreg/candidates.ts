import type { Candidate } from "@woodchuck/classic";
import { resolveOptions } from "@woodchuck/core";
import { logregLearner } from "./learner";
import { logregOptions } from "./options";

const logreg = (l2: number, weighting?: Candidate["weighting"]): Candidate => ({
  name: `logreg l2=${l2}`,
  learner: (seed) => logregLearner(resolveOptions(logregOptions, { l2, seed, backend: "wasm" })),
  weighting,
});

/** Logistic regression for `trainAuto` to choose from. */
export const logregCandidates: readonly Candidate[] = [
  logreg(0.01),
  ...[logreg(0.002), logreg(0.1), logreg(0.02, { logRatio: true }), logreg(0.2, { logRatio: true })].map(
    (candidate) => ({ ...candidate, long: true }),
  ),
];
