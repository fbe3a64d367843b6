import { type Controls, decide, type DecisionRule, quoteList } from "@woodchuck/core";
import { chooseRule, NEVER } from "../calibration/thresholds";
import type { Targets } from "./learner";
import { toProbabilities } from "./scores";
import { exampleCount } from "./targets";

/** The probabilities for rows of scores. */
export function probabilitiesOf(scores: Float64Array, { labelCount, multiLabel }: Targets): Float64Array {
  const probabilities = scores.slice();
  for (let at = 0; at < scores.length; at += labelCount)
    toProbabilities(probabilities.subarray(at, at + labelCount), multiLabel);
  return probabilities;
}

/** Chooses the rule from held-out log-odds, and says what a wanted precision costs. */
export function ruleFor(
  scores: Float64Array,
  targets: Targets,
  labels: readonly string[],
  precision: number | undefined,
  { onProgress }: Controls,
): DecisionRule {
  const probabilities = probabilitiesOf(scores, targets);
  const rule = chooseRule(probabilities, targets, precision);
  if (precision === undefined) return rule;
  let answered = 0;
  for (let at = 0; at < probabilities.length; at += labels.length)
    answered += Math.sign(decide(rule, probabilities.subarray(at, at + labels.length)).length);
  const share = `${((100 * answered) / exampleCount(targets)).toFixed(1)}%`;
  const threshold = rule.multiLabel
    ? ""
    : `, those with a probability of ${rule.thresholds[0].toFixed(3)} or more`;
  const note = (message: string) => onProgress?.({ type: "note", message });
  note(`at a precision of ${precision} the model answers ${share} of held-out examples${threshold}`);
  const silent = labels.filter((_, label) => rule.thresholds[label] === NEVER);
  if (silent.length > 0)
    note(`labels that never reach that precision, and are never given: ${quoteList(silent)}`);
  return rule;
}
