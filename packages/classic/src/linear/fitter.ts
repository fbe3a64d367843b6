import { type Controls, indices } from "@woodchuck/core";
import { fitWeighting, weighRows, type WeightingPlan } from "../weighting/fit-weighting";
import type { Weighting } from "../weighting/weighting";
import { type ClassWeights, labelWeightsFor } from "./class-weights";
import type { LabelledMatrix, LinearFit, LinearLearner, LinearTask } from "./learner";
import type { Part } from "./parts";
import { addScores } from "./scores";
import type { HeldOut } from "./splits";
import { exampleCount, selectTargets } from "./targets";
import type { TrainingData } from "./training-data";

/** All that turns counts into one part of a model. */
export interface Recipe {
  readonly weighting: WeightingPlan;
  readonly learner: LinearLearner;
}

export type FittedPart = Part & LinearFit;

type Guidance = Pick<LinearTask, "dev" | "trial" | "start">;

/** How a recipe did on held-out examples. */
export interface Trial {
  /** A row for each held-out example, with a score for each label. */
  readonly scores: Float64Array;
  /** What the last split's fit tells the final one. */
  readonly guidance: Guidance;
  /** That fit itself, if it saw all the training data. */
  readonly part?: FittedPart;
}

/** Fits recipes to the training data, or to splits of it. The weighting is learned anew from each split's rows. */
export class Fitter {
  constructor(
    private readonly data: TrainingData,
    private readonly classWeights: ClassWeights,
    private readonly controls: Controls,
  ) {}

  async try(recipe: Recipe, { counts, splits, targets, isDev }: HeldOut): Promise<Trial> {
    const { labelCount } = targets;
    const scores = new Float64Array(exampleCount(targets) * labelCount);
    let at = 0;
    let part: FittedPart | undefined;
    for (const { train, held } of splits) {
      const weighting = this.weighting(recipe, train);
      const dev = weighed(weighting, counts, held);
      part = await this.fit(recipe, weighting, train, { dev }, isDev ? "training" : "trial");
      for (let row = 0; row < held.length; row++)
        addScores(part, dev.matrix, row, scores.subarray(at, (at += labelCount)));
    }
    const start = part?.duals && { rows: splits[splits.length - 1].train, duals: part.duals };
    return { scores, guidance: { trial: part?.training, start }, part: isDev ? part : undefined };
  }

  /** The recipe's fit to all the training data. */
  async finish(recipe: Recipe, trial?: Trial): Promise<FittedPart> {
    if (trial?.part) return trial.part;
    const rows = indices(this.data.matrix.rowCount);
    return this.fit(recipe, this.weighting(recipe, rows), rows, trial?.guidance ?? {}, "training");
  }

  private weighting({ weighting, learner: { countsOnly } }: Recipe, rows: Int32Array): Weighting {
    return fitWeighting(this.data, rows, this.data.featurizer.blocks, { ...weighting, countsOnly });
  }

  private async fit(
    { learner }: Recipe,
    weighting: Weighting,
    rows: Int32Array,
    guidance: Guidance,
    stage: string,
  ): Promise<FittedPart> {
    const { onProgress, signal } = this.controls;
    signal?.throwIfAborted();
    const examples = weighed(weighting, this.data, rows);
    const labelWeights = labelWeightsFor(this.classWeights, this.data.labels, examples.targets);
    const fit = await learner.fit(
      { ...examples, featurizer: this.data.featurizer, labelWeights, ...guidance },
      {
        signal,
        onProgress:
          onProgress && ((event) => onProgress(event.type === "note" ? event : { ...event, stage })),
      },
    );
    return { ...fit, weighting };
  }
}

function weighed(weighting: Weighting, { matrix, featureCount, targets }: LabelledMatrix, rows: Int32Array) {
  return { matrix: weighRows(weighting, matrix, rows), featureCount, targets: selectTargets(targets, rows) };
}
