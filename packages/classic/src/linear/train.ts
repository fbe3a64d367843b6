import { DataError, type Example, type Source, splitNotes } from "@woodchuck/core";
import { calibrate, calibratedPart, calibratedScores, type Line } from "../calibration/calibrate";
import { plainRule } from "../calibration/thresholds";
import { describeFeatureSettings } from "../features/options";
import { ruleFor } from "./decisions";
import { Fitter, type Recipe, type Trial } from "./fitter";
import type { LinearLearner } from "./learner";
import { LinearClassifier } from "./linear-classifier";
import type { ClassifierControls, CommonSettings, LinearSettings } from "./options";
import { devSplit, foldSplits, type HeldOut } from "./splits";
import { countDevData, learnTrainingData, type TrainingData } from "./training-data";

/** How many held-out examples each job wants. */
const FOR_STOPPING = 50;
const FOR_CALIBRATION = 500;
const FOR_THRESHOLDS = 15_000;

/** A recipe, and its share in an average of log-odds. */
export interface Member extends Recipe {
  readonly share: number;
}

/** Trains a linear classifier with `learner`. Features, calibration and thresholds follow `settings`. */
export function trainLinearClassifier(
  kind: string,
  examples: Source<Example>,
  settings: LinearSettings,
  learner: LinearLearner,
  controls: ClassifierControls,
): Promise<LinearClassifier> {
  return trainAverage(kind, examples, settings, [{ weighting: settings, learner, share: 1 }], controls);
}

/** Learns features, tries the members on held-out examples if it must, and fits them to all. */
export async function trainAverage(
  kind: string,
  examples: Source<Example>,
  settings: CommonSettings,
  members: readonly Member[],
  { dev, ...controls }: ClassifierControls,
): Promise<LinearClassifier> {
  const data = await learnTrainingData(examples, settings, controls, members[0].learner.weightsPerFeature);
  const { labels, featurizer, targets, datasheet } = data;
  const calibrated = targets.multiLabel || members.length > 1 || !members[0].learner.probabilistic;
  const heldOut =
    (dev && devSplit(data, await countDevData(dev, data, controls), settings.seed, controls)) ??
    ownSplits(data, calibrated, members[0].learner, settings);
  if (!heldOut && settings.precision !== undefined)
    throw new DataError("`precision` needs held-out examples, and all of these are one text or one group");

  const fitter = new Fitter(data, settings.classWeights, controls);
  const trials: Trial[] = [];
  let lines: Line[][] | undefined;
  let rule = plainRule(targets);
  if (heldOut) {
    for (const member of members) trials.push(await fitter.try(member, heldOut));
    const average = calibrated ? calibratedAverage(trials, members, heldOut) : { ...trials[0], lines };
    lines = average.lines;
    rule = ruleFor(average.scores, heldOut.targets, labels, settings.precision, controls);
  }
  const fits = [];
  for (const [index, member] of members.entries()) fits.push(await fitter.finish(member, trials[index]));
  const parts = fits.map((fit, index) =>
    lines ? calibratedPart(fit, lines[index]) : { ...fit, duals: undefined },
  );
  const { options, notes } = splitNotes(describeFeatureSettings(settings));
  const provenance = { kind, options, training: fits[0].training, datasheet: { ...datasheet, ...notes } };
  return new LinearClassifier({ labels, rule, featurizer, parts, bits: 32, provenance });
}

/** Calibrates each member, averages them, and calibrates that. Gives the result, and each member's lines to it. */
function calibratedAverage(trials: readonly Trial[], members: readonly Member[], { targets }: HeldOut) {
  const own = trials.map(({ scores }) => calibrate(scores, targets));
  if (trials.length === 1) return { scores: calibratedScores(trials[0].scores, own[0]), lines: own };
  const mean = new Float64Array(trials[0].scores.length);
  members.forEach(({ share }, index) =>
    calibratedScores(trials[index].scores, own[index]).forEach((score, at) => (mean[at] += share * score)),
  );
  const outer = calibrate(mean, targets);
  const lines = members.map(({ share }, index) =>
    own[index].map(({ slope, intercept }, label) => ({
      slope: share * outer[label].slope * slope,
      intercept: share * (outer[label].slope * intercept + outer[label].intercept),
    })),
  );
  return { scores: calibratedScores(mean, outer), lines };
}

/** Without a dev set, the fewest folds of the training data that serve. */
function ownSplits(
  data: TrainingData,
  calibrated: boolean,
  { stopsEarly }: LinearLearner,
  { precision, seed }: CommonSettings,
): HeldOut | undefined {
  const examples = data.matrix.rowCount;
  if (data.targets.multiLabel || precision !== undefined) return foldSplits(data, 5, FOR_THRESHOLDS, seed);
  if (calibrated) return foldSplits(data, examples < 10 * FOR_CALIBRATION ? 5 : 10, FOR_CALIBRATION, seed);
  return stopsEarly && examples >= 10 * FOR_STOPPING ? foldSplits(data, 10, 1, seed) : undefined;
}
