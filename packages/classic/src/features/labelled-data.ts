import {
  checkedExample,
  type Controls,
  DataError,
  encodeUtf8,
  type Example,
  IntList,
  labelFinder,
  LimitError,
  ProgressMeter,
  quote,
  quoteList,
  type Source,
  type SparseMatrix,
  SparseMatrixBuilder,
} from "@woodchuck/core";
import { FeatureLearner } from "./learning/feature-learner";
import type { Featurizer } from "./featurizer";
import type { FeatureSettings } from "./options";

const MAX_CLASSES = 20_000;
const DEFAULT_MAX_FEATURES = 1_000_000;
const DEFAULT_MAX_WEIGHTS = 2 ** 26;

/** Examples as numbers: a row of features and a class for each. */
export interface LabelledMatrix {
  readonly matrix: SparseMatrix;
  readonly classes: Int32Array;
}

export interface TrainingData extends LabelledMatrix {
  readonly featurizer: Featurizer;
  /** The name of each class, in sorted order. */
  readonly labels: readonly string[];
  readonly datasheet: { examples: number; hash: string };
}

/** Reads a classifier's training examples, learning their features and labels. */
export async function learnTrainingData(
  examples: Source<Example>,
  settings: FeatureSettings,
  controls: Controls,
): Promise<TrainingData> {
  const learner = new FeatureLearner(settings);
  const meter = new ProgressMeter(controls, "reading", "examples");
  const idsByLabel = new Map<string, number>();
  const ids = new IntList();
  for await (const example of examples) {
    const { text, label = "" } = checkedExample(example, ids.length);
    if (!idsByLabel.has(label)) idsByLabel.set(label, idsByLabel.size);
    if (idsByLabel.size > MAX_CLASSES)
      throw new LimitError(`there are over ${MAX_CLASSES} different labels; check \`labelColumn\``);
    ids.push(idsByLabel.get(label) ?? 0);
    learner.add(text as string);
    if (meter.advance(1)) await meter.pause();
  }
  meter.report();

  const labels = [...idsByLabel.keys()].sort();
  checkLabels(labels, ids.length);
  const classOfId = [...idsByLabel.keys()].map(labelFinder(labels));
  const classes = ids.view().map((id) => classOfId[id]);
  const hash = learner.checksum
    .update(encodeUtf8(labels.join()))
    .update(new Uint8Array(classes.buffer))
    .toString();

  noteLoneLabels(labels, classes, controls);
  const maxFeatures =
    settings.maxFeatures ?? Math.min(DEFAULT_MAX_FEATURES, Math.floor(DEFAULT_MAX_WEIGHTS / labels.length));
  const { featurizer, matrix } = learner.finish(maxFeatures);
  if (featurizer.size === 0) {
    throw new DataError(
      learner.size === 0
        ? "no text has any tokens"
        : `no word is in ${settings.minCount} texts; lower \`minCount\``,
    );
  }
  if (featurizer.size === maxFeatures && settings.maxFeatures === undefined) {
    const message = `kept the commonest ${maxFeatures} of ${learner.size} n-grams; \`maxFeatures\` sets how many`;
    controls.onProgress?.({ type: "note", message });
  }
  return { featurizer, matrix, labels, classes, datasheet: { examples: classes.length, hash } };
}

/** Reads held-out examples with the features and labels of the training data. */
export async function transformDevData(
  examples: Source<Example>,
  { featurizer, labels }: TrainingData,
  controls: Controls,
): Promise<LabelledMatrix> {
  const matrix = new SparseMatrixBuilder();
  const classes = new IntList();
  const find = labelFinder(labels);
  const unknown: string[] = [];
  for await (const example of examples) {
    const { text, label = "" } = checkedExample(example, classes.length + unknown.length);
    if (find(label) < 0) unknown.push(label);
    else {
      classes.push(find(label));
      featurizer.transform(text as string, matrix);
    }
  }
  if (classes.length === 0)
    throw new DataError(`no dev example has one of the training labels (${quoteList(labels)})`);
  if (unknown.length > 0) {
    const message = `left out ${unknown.length} dev examples with labels that training lacks: ${quoteList([...new Set(unknown)])}`;
    controls.onProgress?.({ type: "note", message });
  }
  return { matrix, classes: classes.view() };
}

/** A label with one example is often a header, a total or a slip. */
function noteLoneLabels(labels: readonly string[], classes: Int32Array, { onProgress }: Controls): void {
  const sizes = new Int32Array(labels.length);
  for (const label of classes) sizes[label]++;
  const lone = labels.filter((_, label) => sizes[label] === 1);
  if (lone.length > 0)
    onProgress?.({ type: "note", message: `labels with only one example: ${quoteList(lone)}` });
}

function checkLabels(labels: readonly string[], exampleCount: number): void {
  if (exampleCount === 0) throw new DataError("there are no labelled examples to train on");
  if (labels.length === 1)
    throw new DataError(`every example has the label ${quote(labels[0])}; a classifier needs two or more`);
  if (labels.length > 20 && labels.length > 0.9 * exampleCount) {
    throw new DataError(
      `nearly every example has a label of its own (${quoteList(labels.slice(0, 3))}, ...); check \`labelColumn\``,
    );
  }
}
