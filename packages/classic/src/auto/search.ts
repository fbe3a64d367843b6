import { type Controls, DataError, type Example } from "@woodchuck/core";
import { calibrate, calibratedScores } from "../calibration/calibrate";
import { Fitter, type Recipe } from "../linear/fitter";
import type { CommonSettings } from "../linear/options";
import { devSplit, foldSplits, type HeldOut } from "../linear/splits";
import { countDevData, learnTrainingData, type TrainingData } from "../linear/training-data";
import { blend, CLEAR_GAIN } from "./blend";
import { type Candidate, describeCandidate, type FeatureChange, probe } from "./candidates";
import { type HeldOutScore, heldOutScore } from "./held-out-score";

/** One line of the search's record. */
export interface Attempt extends HeldOutScore {
  readonly tried: string;
}

export const recipeOf = ({ learner, weighting }: Candidate, { seed, minCount }: CommonSettings): Recipe => ({
  learner: learner(seed),
  weighting: { weighting: "tfidf", logRatio: false, minCount, ...weighting },
});

/** Chooses features and then models. Every attempt is scored on the same held-out examples. */
export class Search {
  readonly attempts: Attempt[] = [];
  private heldOut: HeldOut | undefined;

  /** Without `dev`, it runs as many of five folds as hold `wanted` examples. */
  constructor(
    private readonly examples: readonly Example[],
    private readonly dev: readonly Example[] | undefined,
    private readonly wanted: number,
    private readonly controls: Controls,
  ) {}

  async run(start: CommonSettings, changes: readonly FeatureChange[], candidates: readonly Candidate[]) {
    let best = await this.tryFeatures(start, "the first features");
    for (const change of changes) {
      const name = Object.entries(change).map(([option, value]) => `${option}=${JSON.stringify(value)}`);
      const next = await this.tryFeatures({ ...best.settings, ...change }, `with ${name.join(" ")}`);
      if (next.loss < best.loss * (1 - CLEAR_GAIN)) best = next;
    }

    const { settings, scoresOf, targets } = best;
    const allScores = [best.scores];
    for (const candidate of candidates) {
      const scores = await scoresOf(candidate);
      allScores.push(scores);
      this.record(describeCandidate(candidate), heldOutScore(scores, targets));
    }
    const shares = blend(allScores, targets);
    const mean = best.scores.map((_, at) =>
      shares.reduce((sum, share, model) => sum + share * allScores[model][at], 0),
    );
    const members = [probe, ...candidates]
      .map((candidate, model) => ({ candidate, share: shares[model] }))
      .filter(({ share }) => share > 0);
    return { settings, members, score: heldOutScore(mean, targets), targets };
  }

  private async tryFeatures(settings: CommonSettings, name: string) {
    // Notes on the data come once, from the final fit.
    const { signal, onProgress } = this.controls;
    const controls: Controls = {
      signal,
      onProgress: (event) => event.type === "progress" && onProgress?.({ ...event, stage: "searching" }),
    };
    const data = await learnTrainingData(this.examples, settings, controls);
    const heldOut = await this.heldOutFor(data, settings.seed);
    const { targets } = heldOut;
    const fitter = new Fitter(data, settings.classWeights, controls);
    const scoresOf = async (candidate: Candidate) => {
      const { scores } = await fitter.try(recipeOf(candidate, settings), heldOut);
      return calibratedScores(scores, calibrate(scores, targets));
    };
    const scores = await scoresOf(probe);
    const score = heldOutScore(scores, targets);
    this.record(`${describeCandidate(probe)}, ${name}`, score);
    return { settings, scoresOf, targets, scores, loss: score.loss };
  }

  /** The first features decide the rows, so that all attempts have the same. */
  private async heldOutFor(data: TrainingData, seed: number): Promise<HeldOut> {
    const dev = this.dev && (await countDevData(this.dev, data, {}));
    this.heldOut ??= (dev && devSplit(data, dev, seed, {})) ?? foldSplits(data, 5, this.wanted, seed);
    if (!this.heldOut)
      throw new DataError(
        "choosing a model needs held-out examples, and all of these are one text or one group",
      );
    return { ...this.heldOut, counts: dev && this.heldOut.isDev ? dev : data };
  }

  private record(tried: string, score: HeldOutScore): void {
    this.attempts.push({ tried, ...score });
    this.controls.onProgress?.({ type: "note", message: `${describeScore(score)}  ${tried}` });
  }
}

export function describeScore({ accuracy, macroF1 = 0, loss }: HeldOutScore): string {
  const name = accuracy === undefined ? "macro F1" : "accuracy";
  return `${name} ${(100 * (accuracy ?? macroF1)).toFixed(1)}%, loss ${loss.toFixed(4)}`;
}
