import {
  checkControls,
  checkedExample,
  type Controls,
  DataError,
  encodeUtf8,
  type Example,
  IntList,
  labelFinder,
  labelsOf,
  ProgressMeter,
  quoteList,
  type Source,
  SparseMatrixBuilder,
} from "@woodchuck/core";
import { noteUnredacted } from "@woodchuck/text";
import { FeatureLearner } from "../features/learning/feature-learner";
import type { Featurizer } from "../features/featurizer";
import type { FeatureSettings } from "../features/options";
import { checkLabels, LabelList } from "./label-list";
import type { LabelledMatrix } from "./learner";
import type { CommonSettings } from "./options";

const DEFAULT_MAX_FEATURES = 1_000_000;
const DEFAULT_MAX_WEIGHTS = 2 ** 26;

/** Examples as rows of counts, with the features and labels that were learned from them. */
export interface TrainingData extends LabelledMatrix {
  readonly featurizer: Featurizer;
  /** The name of each label, in sorted order. */
  readonly labels: readonly string[];
  /** Examples with one number are kept on one side of a split. */
  readonly groups: Int32Array | undefined;
  readonly datasheet: { examples: number; hash: string };
}

/** Reads a classifier's training examples, learning their features and labels. */
export async function learnTrainingData(
  examples: Source<Example>,
  settings: FeatureSettings & Partial<Pick<CommonSettings, "labelCase">>,
  controls: Controls,
  weightsPerFeature?: number,
): Promise<TrainingData> {
  checkControls(controls);
  const learner = new FeatureLearner(settings);
  noteUnredacted(settings, controls);
  const meter = new ProgressMeter(controls, "reading", "examples");
  const labelList = new LabelList(settings.labelCase);
  const firstOfGroup = new Map<string, number>();
  const groups = new IntList();
  for await (const item of examples) {
    const position = labelList.length;
    const example = checkedExample(item, position);
    const { group } = example;
    if (group !== undefined && !firstOfGroup.has(group)) firstOfGroup.set(group, position);
    groups.push(group === undefined ? position : (firstOfGroup.get(group) ?? position));
    labelList.add(labelsOf(example));
    learner.add(example.text);
    if (meter.advance(1)) await meter.pause();
  }
  meter.report();

  const { labels, targets } = labelList.finish();
  checkLabels(labels, targets, controls);
  const maxFeatures =
    settings.maxFeatures ??
    Math.min(DEFAULT_MAX_FEATURES, Math.floor(DEFAULT_MAX_WEIGHTS / (weightsPerFeature ?? labels.length)));
  const { featurizer, matrix } = learner.finish(maxFeatures);
  if (featurizer.size === 0) {
    throw new DataError(
      learner.size === 0
        ? "no text has any tokens"
        : `no word is in ${settings.minCount} texts; lower \`minCount\``,
    );
  }
  if (featurizer.size === maxFeatures && settings.maxFeatures === undefined) {
    const message = `kept the commonest ${maxFeatures} of ${learner.size} features; \`maxFeatures\` sets how many`;
    controls.onProgress?.({ type: "note", message });
  }
  const hash = learner.checksum
    .update(encodeUtf8(labels.join()))
    .update(new Uint8Array(targets.labels.buffer))
    .toString();
  return {
    featurizer,
    featureCount: featurizer.size,
    matrix,
    labels,
    targets,
    groups: firstOfGroup.size > 0 ? groups.view() : undefined,
    datasheet: { examples: labelList.length, hash },
  };
}

/** Reads held-out examples with the features and labels of the training data. */
export async function countDevData(
  examples: Source<Example>,
  { featurizer, featureCount, labels, targets: { multiLabel } }: TrainingData,
  controls: Controls,
): Promise<LabelledMatrix> {
  const matrix = new SparseMatrixBuilder();
  const labelList = new LabelList();
  const find = labelFinder(labels);
  const unknown = new Set<string>();
  let position = 0;
  for await (const item of examples) {
    const example = checkedExample(item, position++);
    if (!multiLabel && labelsOf(example).length !== 1)
      throw new DataError(
        `dev example ${position} has several labels or none, and each training example has one`,
      );
    const known = labelsOf(example).filter((label) => find(label) >= 0 || !unknown.add(label));
    if (known.length === 0 && !multiLabel) continue;
    labelList.add(known);
    featurizer.count(example.text, matrix);
  }
  const { targets } = labelList.finish(labels, multiLabel);
  if (targets.labels.length === 0)
    throw new DataError(`no dev example has one of the training labels (${quoteList(labels)})`);
  if (unknown.size > 0) {
    const message = `left out dev labels that training lacks: ${quoteList([...unknown])}`;
    controls.onProgress?.({ type: "note", message });
  }
  return { matrix, featureCount, targets };
}
