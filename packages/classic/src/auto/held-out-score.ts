import { decide } from "@woodchuck/core";
import { chooseRule } from "../calibration/thresholds";
import { probabilitiesOf } from "../linear/decisions";
import type { Targets } from "../linear/learner";
import { exampleCount, labelSizes } from "../linear/targets";
import { logLossOf } from "./blend";

export interface HeldOutScore {
  readonly logLoss: number;
  /** Given for one label an example. */
  readonly accuracy?: number;
  /** Given for several, with thresholds tuned on the same examples. */
  readonly macroF1?: number;
}

export function heldOutScore(scores: Float64Array, targets: Targets): HeldOutScore {
  const { labelCount, starts, labels, multiLabel } = targets;
  const probabilities = probabilitiesOf(scores, targets);
  const rule = chooseRule(probabilities, targets);
  const [given, right] = [new Float64Array(labelCount), new Float64Array(labelCount)];
  for (let example = 0; example < exampleCount(targets); example++) {
    for (const label of decide(rule, probabilities.subarray(example * labelCount, (example + 1) * labelCount))) {
      given[label]++;
      if (labels.subarray(starts[example], starts[example + 1]).includes(label)) right[label]++;
    }
  }
  const logLoss = logLossOf(scores, targets);
  const total = (counts: Float64Array) => counts.reduce((sum, count) => sum + count, 0);
  if (!multiLabel) return { accuracy: total(right) / labels.length, logLoss };
  const sizes = labelSizes(targets);
  const f1s = right.map((count, label) => (2 * count) / (given[label] + sizes[label]) || 0);
  return { macroF1: total(f1s) / labelCount, logLoss };
}
