import { decide } from "../decision";
import { DataError, quoteList } from "../errors";
import { labelsOf } from "../examples";
import type { Classifier, Example } from "../models";
import { labelFinder } from "./label-finder";
import type { Outcomes } from "./outcomes";

/** Keeps a confident mistake finite, at the point where scikit-learn does. */
const surprise = (probability: number) => -Math.log(Math.max(probability, Number.EPSILON));

/** Puts examples to a classifier, and records the outcomes. */
export class Examiner {
  /** Labels in the data that the classifier never saw. They count as mistakes, and have no log loss. */
  readonly unknownLabels = new Set<string>();
  private metKnownLabel = false;
  private readonly find: (label: string) => number;

  constructor(
    private readonly classifier: Classifier,
    private readonly outcomes: Outcomes,
  ) {
    this.find = labelFinder(classifier.labels);
  }

  examine(example: Example): void {
    const { labels, rule } = this.classifier;
    const names = labelsOf(example);
    if (!rule.multiLabel && names.length !== 1) {
      throw new DataError(
        `the model gives one label, but an example has ${names.length > 0 ? quoteList(names) : "none"}`,
      );
    }
    const ids = names.map(this.find);
    ids.forEach((id, at) => (id < 0 ? this.unknownLabels.add(names[at]) : (this.metKnownLabel = true)));
    const probabilities = this.classifier.probabilities(example.text);
    this.outcomes.add(
      ids.map((id, at) => (id < 0 ? names[at] : labels[id])),
      decide(rule, probabilities).map((id) => labels[id]),
      rule.multiLabel
        ? meanBinaryLoss(probabilities, ids)
        : ids[0] < 0
          ? NaN
          : surprise(probabilities[ids[0]]),
    );
  }

  /** Refuses data that was evidently labelled for another job. */
  checkLabels(): void {
    if (this.metKnownLabel || this.unknownLabels.size === 0) return;
    const [theirs, ours] = [[...this.unknownLabels], this.classifier.labels].map(quoteList);
    throw new DataError(`the data's labels (${theirs}) are none of the model's (${ours})`);
  }
}

function meanBinaryLoss(probabilities: Float64Array, gold: readonly number[]): number {
  let sum = 0;
  for (let id = 0; id < probabilities.length; id++)
    sum += surprise(gold.includes(id) ? probabilities[id] : 1 - probabilities[id]);
  return sum / probabilities.length;
}
