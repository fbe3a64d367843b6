import { argmax, type DecisionRule, indices, TrainingError } from "@woodchuck/core";
import type { Targets } from "../linear/learner";
import { columnOf, truthOf } from "./calibrate";

/** A threshold that no probability reaches. */
export const NEVER = 2;

/** What a threshold does to some held-out answers. */
interface Cut {
  readonly threshold: number;
  readonly given: number;
  readonly right: number;
}

export const plainRule = ({ labelCount, multiLabel }: Targets): DecisionRule => ({
  multiLabel,
  thresholds: new Array<number>(labelCount).fill(multiLabel ? 0.5 : 0),
});

/**
 * Chooses thresholds from held-out probabilities: those that give the most labels at the wanted `precision`,
 * or without one, those with the best F1 for each label of a multi-label model.
 */
export function chooseRule(probabilities: Float64Array, targets: Targets, precision?: number): DecisionRule {
  const { labelCount, multiLabel } = targets;
  const { thresholds } = plainRule(targets);
  if (!multiLabel) {
    if (precision === undefined) return { multiLabel, thresholds };
    const threshold = abstainingThreshold(probabilities, targets, precision);
    return { multiLabel, thresholds: thresholds.map(() => threshold) };
  }
  return {
    multiLabel,
    thresholds: thresholds.map((_, label) => {
      const cuts = cutsOf(columnOf(probabilities, labelCount, label), truthOf(targets, label));
      return precision === undefined
        ? bestF1Threshold(cuts)
        : (widestCut(cuts, precision)?.threshold ?? NEVER);
    }),
  };
}

function abstainingThreshold(
  probabilities: Float64Array,
  { labelCount, labels }: Targets,
  precision: number,
): number {
  const best = labels.map((_, row) =>
    argmax(probabilities.subarray(row * labelCount, (row + 1) * labelCount)),
  );
  const cuts = cutsOf(
    Float64Array.from(best, (label, row) => probabilities[row * labelCount + label]),
    Uint8Array.from(best, (label, row) => Number(label === labels[row])),
  );
  const cut = widestCut(cuts, precision);
  if (cut) return cut.threshold;
  const most = cuts.reduce((high, other) => Math.max(high, safePrecision(other)), 0);
  const { right } = cuts[cuts.length - 1];
  throw new TrainingError(
    `the model gets ${right} of ${labels.length} held-out examples right, and no threshold can be trusted for a precision above ${Math.floor(1000 * most) / 1000}; lower \`precision\`, or add examples`,
  );
}

/** Every distinct threshold, from the highest down. Each lies midway between two answers, and the last is 0. */
function cutsOf(confidences: Float64Array, truth: Uint8Array): Cut[] {
  const order = indices(truth.length).sort((a, b) => confidences[b] - confidences[a]);
  const cuts: Cut[] = [];
  for (let given = 1, right = 0; given <= order.length; given++) {
    const confidence = confidences[order[given - 1]];
    const next = given < order.length ? confidences[order[given]] : -confidence;
    right += truth[order[given - 1]];
    if (next < confidence || given === order.length)
      cuts.push({ threshold: (confidence + next) / 2, given, right });
  }
  return cuts;
}

/** One standard error below the measured precision (Wilson's bound), since the best-looking cut flatters itself. */
function safePrecision({ given, right }: Cut): number {
  return (right + 0.5 - Math.sqrt((right * (given - right)) / given + 0.25)) / (given + 1);
}

const widestCut = (cuts: readonly Cut[], precision: number) =>
  cuts.findLast((cut) => safePrecision(cut) >= precision);

/** A label is not given where it would be wrong nine times in ten, though that may be its best F1. */
const LEAST_PRECISION = 0.1;

function bestF1Threshold(cuts: readonly Cut[]): number {
  const positives = cuts[cuts.length - 1].right;
  const f1s = cuts.map(({ given, right }) =>
    right >= LEAST_PRECISION * given ? right / (given + positives) : 0,
  );
  const best = argmax(f1s);
  // The fewer examples a label has, the less they can argue its threshold down from 0.5.
  return f1s[best] > 0 ? Math.max(cuts[best].threshold, 0.5 / positives) : 0.5;
}
