import { type Controls, indices, ProgressMeter, Random } from "@woodchuck/core";
import { type LinearFit, type LinearLearner, type LinearTask, scoreColumns } from "../linear/learner";
import { signsOf } from "../linear/targets";
import { WeightTable } from "../linear/weight-table";

export interface PerceptronSettings {
  readonly average: boolean;
  readonly epochs?: number;
  readonly seed: number;
}

/** The layer that sums each update times its time, from which the mean of all weights so far follows. */
const TIMED = 1;
const FEWEST_STEPS = 10_000;

/** Rosenblatt's perceptron: a mistake adds the example to the right label's weights and takes it from the wrong one's. */
export function perceptronLearner(settings: PerceptronSettings): LinearLearner {
  return { probabilistic: false, stopsEarly: false, fit: (task, controls) => fit(task, settings, controls) };
}

async function fit(task: LinearTask, settings: PerceptronSettings, controls: Controls): Promise<LinearFit> {
  const { matrix, featureCount, targets } = task;
  const columns = scoreColumns(targets);
  const table = new WeightTable(matrix, featureCount, columns, biasValueFor(task), settings.average ? 2 : 1);
  const correct =
    targets.multiLabel || columns === 1 ? correctSigns(task, table) : correctRanking(task, table);
  const random = new Random(settings.seed);
  const order = indices(matrix.rowCount);
  const mostEpochs = settings.epochs ?? Math.max(10, Math.ceil(FEWEST_STEPS / order.length));
  const meter = new ProgressMeter(controls, "training", "examples", mostEpochs * order.length);
  let time = 0;
  let epochs = 0;
  let mistakes = Infinity;
  for (; mistakes > 0 && epochs < mostEpochs; epochs++) {
    mistakes = 0;
    for (const example of random.shuffle(order)) {
      table.score(example);
      if (correct(example)) {
        mistakes++;
        table.update();
        if (settings.average) table.update(TIMED, time);
      }
      time++;
      if (meter.advance(1)) await meter.pause();
    }
  }
  const { weights, bias } = table.read();
  if (settings.average) {
    // Once converged the weights never change, so the epochs that were not run count as they would have.
    const duration = mostEpochs * order.length;
    const timed = table.read(TIMED);
    for (let at = 0; at < weights.length; at++) weights[at] -= timed.weights[at] / duration;
    for (let at = 0; at < bias.length; at++) bias[at] -= timed.bias[at] / duration;
  }
  return { weights, bias, training: { epochs, converged: mistakes === 0, mistakes } };
}

/** The bias moves as fast as a typical feature: by 1 on counts, and less on rows scaled to length 1. */
function biasValueFor({ matrix: { values, rowStarts, rowCount } }: LinearTask): number {
  const entries = rowStarts[rowCount];
  let sum = 0;
  for (let entry = 0; entry < entries; entry++) sum += Math.abs(values[entry]);
  return sum / entries || 1;
}

/** Writes the steps that mend a scored example, and says whether it needs any. */
type Correction = (example: number) => boolean;

/** Each score should have its label's sign. */
function correctSigns({ targets, labelWeights }: LinearTask, { scores, steps }: WeightTable): Correction {
  const signs = new Int8Array(scores.length);
  return (example) => {
    let wrong = false;
    signsOf(targets, example, signs).forEach((sign, column) => {
      const label = targets.multiLabel ? column : targets.labels[example];
      const weight = targets.multiLabel && sign < 0 ? 1 : labelWeights[label];
      steps[column] = sign * scores[column] > 0 ? 0 : sign * weight;
      wrong ||= steps[column] !== 0;
    });
    return wrong;
  };
}

/** The right label should score above every other. */
function correctRanking({ targets, labelWeights }: LinearTask, { scores, steps }: WeightTable): Correction {
  return (example) => {
    const right = targets.labels[example];
    let rival = right === 0 ? 1 : 0;
    for (let label = rival + 1; label < scores.length; label++)
      if (label !== right && scores[label] > scores[rival]) rival = label;
    if (scores[right] > scores[rival]) return false;
    steps.fill(0);
    steps[right] = labelWeights[right];
    steps[rival] = -labelWeights[right];
    return true;
  };
}
