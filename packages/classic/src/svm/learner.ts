import { type Controls, indices, ProgressMeter, Random, type SparseMatrix } from "@woodchuck/core";
import { type LinearFit, type LinearLearner, type LinearTask, scoreColumns } from "../linear/learner";
import { signsOf } from "../linear/targets";
import { WeightTable } from "../linear/weight-table";

export interface SvmSettings {
  /** The cost of a margin violation. By default it is `relativeCost` over the rows' mean squared length. */
  readonly cost?: number;
  readonly relativeCost?: number;
  readonly epochs: number;
  readonly tolerance: number;
  readonly seed: number;
}

/** A small bias feature keeps the examples from all pulling on one weight, which slows convergence. */
const BIAS_SHARE = 0.3;

/** A linear SVM, each label against the rest: it minimises ½‖w‖² + C Σ max(0, 1 − y w·x)². */
export function svmLearner(settings: SvmSettings): LinearLearner {
  return { probabilistic: false, stopsEarly: false, fit: (task, controls) => fit(task, settings, controls) };
}

/** Dual coordinate descent (Hsieh et al. 2008): w = Σ α y x, and each step is the best change of one α ≥ 0. */
async function fit(task: LinearTask, settings: SvmSettings, controls: Controls): Promise<LinearFit> {
  const { matrix, featureCount, targets, labelWeights } = task;
  const columns = scoreColumns(targets);
  const lengths = squaredLengths(matrix);
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
  const cost = settings.cost ?? (settings.relativeCost ?? 1) / meanLength;
  const biasValue = BIAS_SHARE * Math.sqrt(meanLength);
  const table = new WeightTable(matrix, featureCount, columns, biasValue);
  const { scores, steps } = table;
  const alphas = new Float32Array(matrix.rowCount * columns);
  const signs = new Int8Array(columns);

  /** Takes a step for each label of one example, and returns what that gains in the dual objective. */
  const visit = (example: number): number => {
    table.score(example);
    signsOf(targets, example, signs);
    const exampleWeight = targets.multiLabel ? 1 : labelWeights[targets.labels[example]];
    let gain = 0;
    for (let column = 0, at = example * columns; column < columns; column++, at++) {
      const y = signs[column];
      const slack = 1 - y * scores[column];
      steps[column] = 0;
      if (slack <= 0 && alphas[at] === 0) continue;
      const weight = targets.multiLabel && y > 0 ? labelWeights[column] : exampleWeight;
      const diagonal = 0.5 / (cost * weight);
      const gradient = diagonal * alphas[at] - slack;
      const curvature = lengths[example] + biasValue * biasValue + diagonal;
      const change = Math.max(-alphas[at], -gradient / curvature);
      alphas[at] += change;
      steps[column] = change * y;
      gain -= change * (gradient + 0.5 * curvature * change);
    }
    table.update();
    return gain;
  };

  const random = new Random(settings.seed);
  const order = indices(matrix.rowCount);
  const meter = new ProgressMeter(controls, "training", "examples");
  let objective = 0;
  let converged = false;
  let epochs = 0;
  while (!converged && epochs < settings.epochs) {
    let gain = 0;
    for (const example of random.shuffle(order)) {
      gain += visit(example);
      if (meter.advance(1)) await meter.pause();
    }
    epochs++;
    converged = gain <= settings.tolerance * (objective += gain);
  }
  return { ...table.read(), training: { epochs, converged, cost } };
}

function squaredLengths({ rowStarts, values, rowCount }: SparseMatrix): Float64Array {
  const lengths = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++)
    for (let entry = rowStarts[row]; entry < rowStarts[row + 1]; entry++) lengths[row] += values[entry] ** 2;
  return lengths;
}
