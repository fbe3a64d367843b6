import { argmax } from "../arrays/ranking";
import { DataError, quoteList } from "../errors";
import { checkedExample } from "../examples";
import type { Classifier, Example, Source } from "../models";

export interface ClassScores {
  readonly label: string;
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  /** The number of examples that truly have the label. */
  readonly support: number;
}

export interface ClassificationScores {
  readonly accuracy: number;
  readonly macroF1: number;
  readonly microF1: number;
  readonly examples: number;
  readonly classes: readonly ClassScores[];
}

const ratio = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);

/** Tallies predictions against true labels. Scores cover the labels met on either side, and any declared. */
export class ClassificationTally {
  private readonly byLabel = new Map<string, { right: number; predicted: number; support: number }>();

  constructor(declaredLabels: readonly string[] = []) {
    for (const label of declaredLabels) this.countsOf(label);
  }

  add(gold: string, predicted: string): void {
    this.countsOf(gold).support++;
    this.countsOf(predicted).predicted++;
    if (gold === predicted) this.countsOf(gold).right++;
  }

  scores(): ClassificationScores {
    const counts = [...this.byLabel].sort(([a], [b]) => (a < b ? -1 : 1));
    const classes = counts.map(([label, { right, predicted, support }]) => ({
      label,
      precision: ratio(right, predicted),
      recall: ratio(right, support),
      f1: ratio(2 * right, predicted + support),
      support,
    }));
    const examples = counts.reduce((sum, [, { support }]) => sum + support, 0);
    const accuracy = ratio(
      counts.reduce((sum, [, { right }]) => sum + right, 0),
      examples,
    );
    const macroF1 = ratio(
      classes.reduce((sum, { f1 }) => sum + f1, 0),
      classes.length,
    );
    // With one label an example, each mistake is one false positive and one false negative.
    return { accuracy, macroF1, microF1: accuracy, examples, classes };
  }

  private countsOf(label: string) {
    let counts = this.byLabel.get(label);
    if (!counts) this.byLabel.set(label, (counts = { right: 0, predicted: 0, support: 0 }));
    return counts;
  }
}

/** Finds a label's position in `labels`, or −1. Letter case is ignored where no label matches exactly. */
export function labelFinder(labels: readonly string[]): (label: string) => number {
  const exact = new Map(labels.map((label, id) => [label, id]));
  const caseless = new Map(labels.map((label, id) => [label.toLowerCase(), id]));
  return (label) => exact.get(label) ?? caseless.get(label.toLowerCase()) ?? -1;
}

export interface ClassifierEvaluation extends ClassificationScores {
  /** Labels in the data that the model never saw. Their examples count as mistakes. */
  readonly unknownLabels: readonly string[];
}

export async function evaluateClassifier(
  classifier: Classifier,
  examples: Source<Example>,
): Promise<ClassifierEvaluation> {
  const { labels } = classifier;
  const find = labelFinder(labels);
  const tally = new ClassificationTally();
  const unknown = new Set<string>();
  let known = 0;
  let position = 0;
  for await (const example of examples) {
    const { text, label = "" } = checkedExample(example, position++);
    const gold = find(label);
    if (gold < 0) unknown.add(label);
    else known++;
    tally.add(labels[gold] ?? label, labels[argmax(classifier.probabilities(text))]);
  }
  if (position === 0) throw new DataError("there are no examples to evaluate on");
  if (known === 0) {
    throw new DataError(
      `the data's labels (${quoteList([...unknown])}) are none of the model's (${quoteList(labels)})`,
    );
  }
  return { ...tally.scores(), unknownLabels: [...unknown] };
}
