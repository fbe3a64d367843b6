import type { FeatureSettings } from "../features/options";
import type { LinearLearner } from "../linear/learner";
import { naiveBayesLearner } from "../naive-bayes/learner";
import { svmLearner } from "../svm/learner";
import type { WeightingPlan } from "../weighting/fit-weighting";

/** A model that `trainAuto` may choose. */
export interface Candidate {
  /** The learner and its regularisation, such as `svm cost=0.3`. */
  readonly name: string;
  readonly learner: (seed: number) => LinearLearner;
  /** By default, TF-IDF. */
  readonly weighting?: Partial<Omit<WeightingPlan, "minCount">>;
  /** Whether only the long search tries it. */
  readonly long?: boolean;
}

const WORDS_ONLY = { chars: 0, pairs: 0, shapes: 0 };

/** `cost` is for rows of length 1. Ranking models needs a less exact solution than the default. */
const svm = (cost: number, weighting?: Candidate["weighting"]): Candidate => ({
  name: `svm cost=${cost}`,
  learner: (seed) => svmLearner({ relativeCost: cost, epochs: 30, tolerance: 0.02, seed }),
  weighting,
});

const naiveBayes = (alpha: number, weighting?: Candidate["weighting"]): Candidate => ({
  name: `nb alpha=${alpha}`,
  learner: () => naiveBayesLearner({ alpha, bernoulli: false }),
  weighting: { ...weighting, emphasis: { vector: 0, model: 0, function: 0, ...weighting?.emphasis } },
});

/** The model that compares sets of features. */
export const probe = svm(0.5);

export const classicCandidates: readonly Candidate[] = [
  svm(2),
  svm(0.2, { logRatio: true }),
  svm(0.7, { logRatio: true }),
  svm(1, { emphasis: WORDS_ONLY }),
  naiveBayes(0.01),
  naiveBayes(0.07),
  ...[
    ...[0.1, 0.25, 1, 5].map((cost) => svm(cost)),
    ...[0.07, 0.4, 2].map((cost) => svm(cost, { logRatio: true })),
    ...[0.3, 1].map((cost) => svm(cost, { weighting: "presence", logRatio: true })),
    svm(1, { weighting: "presence" }),
    svm(0.3, { logRatio: true, emphasis: WORDS_ONLY }),
    ...[0.003, 0.03, 0.2].map((alpha) => naiveBayes(alpha)),
    naiveBayes(0.2, { emphasis: WORDS_ONLY }),
    naiveBayes(1, { weighting: "presence", emphasis: WORDS_ONLY }),
  ].map((candidate) => ({ ...candidate, long: true })),
];

export type FeatureChange = Partial<FeatureSettings>;

/** Each is tried in turn on top of those that helped. */
export const featureChanges: Record<"quick" | "long", readonly FeatureChange[]> = {
  quick: [{ chars: 5 }, { negation: true }, { shapes: true }, { pairs: true }],
  get long() {
    return [
      ...this.quick,
      { pairs: true, pairWindow: 4 },
      { chars: 4 },
      { chars: 6 },
      { minChars: 1 },
      { order: 1 },
      { order: 3 },
      { lowercase: false },
      { minCount: 2 },
    ];
  },
};

export function describeCandidate({ name, weighting = {} }: Candidate): string {
  const { weighting: scheme = "tfidf", logRatio, emphasis } = weighting;
  return [name, scheme, logRatio && "log-ratio", emphasis?.chars === 0 && "words only"]
    .filter(Boolean)
    .join(", ");
}
