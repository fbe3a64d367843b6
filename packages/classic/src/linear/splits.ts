import { assignFolds, type Controls, indices, Random, relatedSets, type SparseMatrix } from "@woodchuck/core";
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

/** A dev set below this size, and below a fifth of the training data, says less than folds of that. */
const SMALL_DEV = 100;

/** The dev examples that are not in the training data too, unless they are too few to tune on. */
export function devSplit(
  data: TrainingData,
  dev: LabelledMatrix,
  seed: number,
  { onProgress }: Controls,
): HeldOut | undefined {
  const note = (message: string) => onProgress?.({ type: "note", message });
  const train = indices(data.matrix.rowCount);
  const trained = rowHashes(data.matrix).sort();
  const hashes = rowHashes(dev.matrix);
  const fresh = indices(hashes.length).filter((row) => !holds(trained, hashes[row]));
  if (fresh.length < hashes.length)
    note(`left out ${hashes.length - fresh.length} dev examples that are in the training data too`);
  if (fresh.length < Math.min(SMALL_DEV, train.length / 5)) {
    note(
      `${fresh.length} dev examples are too few to tune on, so folds of the training data stand in for them`,
    );
    return undefined;
  }
  const held = thinned(fresh, MAX_SCORES / dev.targets.labelCount, new Random(seed));
  return { counts: dev, isDev: true, splits: [{ train, held }], targets: selectTargets(dev.targets, held) };
}

/**
 * The first folds of a cross-validation, as many as hold `wanted` examples. A group, or the copies of a text,
 * share a fold; if that is every example, there are no folds.
 */
export function foldSplits(
  data: TrainingData,
  foldCount: number,
  wanted: number,
  seed: number,
): HeldOut | undefined {
  const { targets, groups } = data;
  const rows = indices(data.matrix.rowCount);
  const hashes = rowHashes(data.matrix);
  const related = relatedSets(
    rows.length,
    (row) => groups?.[row],
    (row) => hashes[row],
  );
  foldCount = Math.min(foldCount, related.filter((first, row) => first === row).length);
  if (foldCount < 2) return undefined;
  const random = new Random(seed);
  const folds = assignFolds(strataOf(targets), foldCount, random, related);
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

/** 52 bits for each row, which only its copies share. */
function rowHashes({ rowStarts, rowCount, columns, values }: SparseMatrix): Float64Array {
  const valueBits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const hashes = new Float64Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    let low = 1;
    let high = 1;
    for (let entry = rowStarts[row], end = rowStarts[row + 1]; entry < end; entry++) {
      low = Math.imul(low ^ (low >>> 15) ^ columns[entry], 0x9e3779b1);
      high = Math.imul(high ^ (high >>> 13) ^ low ^ valueBits[entry], 0x85ebca6b);
    }
    hashes[row] = (high >>> 0) * 2 ** 20 + (low >>> 12);
  }
  return hashes;
}

function holds(sorted: Float64Array, value: number): boolean {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === value;
}
