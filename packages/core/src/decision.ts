import { argmax } from "./arrays/ranking";
import type { Classification, Classifier, DecisionRule } from "./models";

/** The positions of the labels that the rule gives, likeliest first. */
export function decide({ multiLabel, thresholds }: DecisionRule, probabilities: ArrayLike<number>): number[] {
  const reaches = (label: number) => probabilities[label] >= thresholds[label];
  if (!multiLabel) return [argmax(probabilities)].filter(reaches);
  return [...thresholds.keys()].filter(reaches).sort((a, b) => probabilities[b] - probabilities[a]);
}

export function classificationOf(
  { labels, rule }: Pick<Classifier, "labels" | "rule">,
  probabilities: Float64Array,
): Classification {
  const given = decide(rule, probabilities);
  return {
    label: labels[given[0]] ?? null,
    labels: given.map((id) => labels[id]),
    probability: probabilities[given[0] ?? argmax(probabilities)],
    probabilities: Object.fromEntries(labels.map((label, id) => [label, probabilities[id]])),
  };
}
