import { DataError, type Example, type Provenance, type Source, splitNotes } from "@woodchuck/core";
import { calibrate, calibratedPart, calibratedScores } from "../calibration/calibrate";
import { plainRule } from "../calibration/thresholds";
import { describeFeatureSettings, type FeatureSettings } from "../features/options";
import { ruleFor } from "./decisions";
import { Fitter } from "./fitter";
import type { LinearLearner } from "./learner";
import { LinearClassifier } from "./linear-classifier";
import type { ClassifierControls, LinearSettings } from "./options";
import type { Part } from "./parts";
import { devSplit, foldSplits, type HeldOut } from "./splits";
import { countDevData, learnTrainingData, type TrainingData } from "./training-data";

/** How many held-out examples each job wants. */
const FOR_STOPPING = 50;
const FOR_CALIBRATION = 500;
const FOR_THRESHOLDS = 8000;

/** Trains a linear classifier: learns features, tries the learner on held-out examples if it must, and fits it to all. */
export async function trainLinearClassifier(
  kind: string,
  examples: Source<Example>,
  settings: LinearSettings,
  learner: LinearLearner,
  { dev, ...controls }: ClassifierControls,
): Promise<LinearClassifier> {
  const data = await learnTrainingData(examples, settings, controls);
  const { labels, featurizer, targets } = data;
  const heldOut = dev
    ? devSplit(data, await countDevData(dev, data, controls), settings.seed)
    : ownSplits(data, learner, settings);
  if (!heldOut && settings.precision !== undefined)
    throw new DataError("`precision` needs held-out examples, and all of these are in one group");

  const recipe = { weighting: settings, learner };
  const fitter = new Fitter(data, settings.classWeights, controls);
  const trial = heldOut && { ...(await fitter.try(recipe, heldOut)), targets: heldOut.targets };
  const lines =
    trial && (!learner.probabilistic || targets.multiLabel) && calibrate(trial.scores, trial.targets);
  const rule = trial
    ? ruleFor(
        lines ? calibratedScores(trial.scores, lines) : trial.scores,
        trial.targets,
        labels,
        settings.precision,
        controls,
      )
    : plainRule(targets);
  const fit = await fitter.finish(recipe, trial);
  const parts: Part[] = [lines ? calibratedPart(fit, lines) : fit];
  const provenance = provenanceOf(kind, settings, data, fit.training);
  return new LinearClassifier({ labels, rule, featurizer, parts, bits: 32, provenance });
}

export function provenanceOf(
  kind: string,
  settings: Partial<FeatureSettings>,
  { datasheet }: TrainingData,
  training: Provenance["training"],
): Provenance {
  const { options, notes } = splitNotes(describeFeatureSettings(settings));
  return { kind, options, training, datasheet: { ...datasheet, ...notes } };
}

/** Without a dev set, the fewest folds of the training data that serve. */
function ownSplits(
  data: TrainingData,
  learner: LinearLearner,
  { precision, seed }: LinearSettings,
): HeldOut | undefined {
  const examples = data.matrix.rowCount;
  if (data.targets.multiLabel || precision !== undefined) return foldSplits(data, 5, FOR_THRESHOLDS, seed);
  if (!learner.probabilistic)
    return foldSplits(data, examples < 10 * FOR_CALIBRATION ? 5 : 10, FOR_CALIBRATION, seed);
  return learner.stopsEarly && examples >= 10 * FOR_STOPPING ? foldSplits(data, 10, 1, seed) : undefined;
}
