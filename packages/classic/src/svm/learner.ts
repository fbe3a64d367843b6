import { type Controls, indices, ProgressMeter, Random } from "@woodchuck/core";
import type { LinearFit, LinearLearner, LinearTask } from "../linear/learner";
import { DualProblem } from "./dual";

export interface SvmSettings {
  /** The cost of a margin violation. By default it is `relativeCost` over the rows' mean squared length. */
  readonly cost?: number;
  readonly relativeCost?: number;
  readonly epochs: number;
  readonly tolerance: number;
  readonly seed: number;
}

/** A linear SVM, by coordinate ascent on its dual. */
export function svmLearner(settings: SvmSettings): LinearLearner {
  return { probabilistic: false, stopsEarly: false, fit: (task, controls) => fit(task, settings, controls) };
}

async function fit(task: LinearTask, settings: SvmSettings, controls: Controls): Promise<LinearFit> {
  const { cost, relativeCost = 1, tolerance, seed } = settings;
  const dual = new DualProblem(task, (meanLength) => cost ?? relativeCost / meanLength);
  if (task.start) dual.restore(task.start.rows, task.start.duals);
  const random = new Random(seed);
  const order = indices(task.matrix.rowCount);
  const meter = new ProgressMeter(controls, "training", "examples");
  let converged = false;
  let epochs = 0;
  while (!converged && epochs < settings.epochs) {
    let gain = 0;
    for (const example of random.shuffle(order)) {
      gain += dual.improve(example);
      if (meter.advance(1)) await meter.pause();
    }
    epochs++;
    // At the maximum, the objective is half the sum of the αs.
    converged = gain <= (tolerance * sumOf(dual.alphas)) / 2;
  }
  return { ...dual.table.read(), duals: dual.alphas, training: { epochs, converged, cost: dual.cost } };
}

function sumOf(values: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum;
}
