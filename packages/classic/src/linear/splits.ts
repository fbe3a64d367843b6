import { assignFolds, indices, Random } from "@woodchuck/core";
import type { LabelledMatrix, Targets } from "./learner";
import { selectTargets, strataOf } from "./targets";
import type { TrainingData } from "./training-data";

/** Training rows to fit on, and rows of `counts` to score afterwards. */
export interface Split {
  readonly train: Int32Array;
  readonly held: Int32Array;
}

/** Examples whose scores show how a fit does on text that it has not seen. */
export interface HeldOut {
  /** The dev set, or the training data itself. */
  readonly counts: LabelledMatrix;
  readonly isDev: boolean;
  readonly splits: readonly Split[];
  /** The labels of the held rows, split after split. */
  readonly targets: Targets;
}

/** Each held row keeps a score for every label, so many labels leave room for fewer rows. */
const MAX_SCORES = 2 ** 24;

export function devSplit(data: TrainingData, dev: LabelledMatrix, seed: number): HeldOut {
  const held = thinned(indices(dev.matrix.rowCount), MAX_SCORES / dev.targets.labelCount, new Random(seed));
  const splits = [{ train: indices(data.matrix.rowCount), held }];
  return { counts: dev, isDev: true, splits, targets: selectTargets(dev.targets, held) };
}

/** The first folds of a cross-validation, as many as hold `wanted` examples. Too few groups give none. */
export function foldSplits(
  data: TrainingData,
  foldCount: number,
  wanted: number,
  seed: number,
): HeldOut | undefined {
  const { targets, groups } = data;
  const rows = indices(data.matrix.rowCount);
  foldCount = Math.min(foldCount, groups ? new Set(groups).size : rows.length);
  if (foldCount < 2) return undefined;
  const random = new Random(seed);
  const folds = assignFolds(strataOf(targets), foldCount, random, groups);
  const most = MAX_SCORES / targets.labelCount;
  const splits: Split[] = [];
  for (let fold = 0, count = 0; fold < foldCount && count < Math.min(wanted, most - 1); fold++) {
    const held = thinned(
      rows.filter((row) => folds[row] === fold),
      most - count,
      random,
    );
    splits.push({ train: rows.filter((row) => folds[row] !== fold), held });
    count += held.length;
  }
  const held = Int32Array.from(splits.flatMap((split) => [...split.held]));
  return { counts: data, isDev: false, splits, targets: selectTargets(targets, held) };
}

const thinned = (rows: Int32Array, most: number, random: Random) =>
  rows.length <= most ? rows : random.shuffle(rows).subarray(0, most).sort();
