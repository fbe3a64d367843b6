import { argmax, decide } from "@woodchuck/core";
import { chooseRule } from "../calibration/thresholds";
import { probabilitiesOf } from "../linear/decisions";
import type { Targets } from "../linear/learner";
import { exampleCount, labelSizes } from "../linear/targets";

export interface HeldOutScore {
  /** What `selectionLoss` gives. */
  readonly loss: number;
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
    for (const label of decide(
      rule,
      probabilities.subarray(example * labelCount, (example + 1) * labelCount),
    )) {
      given[label]++;
      if (labels.subarray(starts[example], starts[example + 1]).includes(label)) right[label]++;
    }
  }
  const loss = selectionLoss(scores, targets);
  const total = (counts: Float64Array) => counts.reduce((sum, count) => sum + count, 0);
  if (!multiLabel) return { accuracy: total(right) / labels.length, loss };
  const sizes = labelSizes(targets);
  const f1s = right.map((count, label) => (2 * count) / (given[label] + sizes[label]) || 0);
  return { macroF1: total(f1s) / labelCount, loss };
}

/**
 * The log loss of rows of log-odds, which tells models apart on far fewer examples than accuracy does. With
 * several labels, each one's loss is divided by that of guessing its rate, so rare labels count as in macro F1.
 */
export function selectionLoss(scores: Float64Array, targets: Targets): number {
  return targets.multiLabel ? relativeSigmoidLoss(scores, targets) : softmaxLoss(scores, targets);
}

function softmaxLoss(scores: Float64Array, { labelCount, labels }: Targets): number {
  let loss = 0;
  labels.forEach((right, example) => {
    const row = scores.subarray(example * labelCount, (example + 1) * labelCount);
    const largest = row[argmax(row)];
    let total = 0;
    for (let label = 0; label < labelCount; label++) total += Math.exp(row[label] - largest);
    loss += largest + Math.log(total) - row[right];
  });
  return loss / labels.length;
}

function relativeSigmoidLoss(scores: Float64Array, targets: Targets): number {
  const { labelCount, starts, labels } = targets;
  const examples = exampleCount(targets);
  const losses = new Float64Array(labelCount);
  // The loss is ln(1 + e^s) without the label, and that less s with it.
  for (let example = 0, at = 0; example < examples; example++) {
    for (let own = starts[example]; own < starts[example + 1]; own++)
      losses[labels[own]] -= scores[at + labels[own]];
    for (let label = 0; label < labelCount; label++, at++)
      losses[label] += Math.max(0, scores[at]) + Math.log(1 + Math.exp(-Math.abs(scores[at])));
  }
  return labelSizes(targets).reduce((sum, size, label) => {
    const rate = (size + 1) / (examples + 2);
    const entropy = -rate * Math.log(rate) - (1 - rate) * Math.log(1 - rate);
    return sum + losses[label] / (examples * entropy * labelCount);
  }, 0);
}
