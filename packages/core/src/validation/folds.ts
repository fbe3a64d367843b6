import { indices } from "../arrays/growth";
import { DataError, OptionError } from "../errors";
import type { Random } from "../random";
import { type Buckets, bucketsOf } from "./buckets";

/**
 * Gives each example a fold, so that every fold has its share of each class and no fold is empty.
 * Examples of one group share a fold. Classes and groups are numbered from 0.
 *
 * Groups are placed largest first, each in the fold that has least of its classes so far. Without
 * groups, folds differ by at most one example, both in all and in each class.
 */
export function assignFolds(
  classes: Int32Array,
  foldCount: number,
  random: Random,
  groups: Int32Array = indices(classes.length),
): Int32Array {
  checkArguments(classes, foldCount, groups);
  const byGroup = bucketsOf(groups);
  const order = placingOrder(byGroup, classes, random);
  if (order.length < foldCount) {
    const unit = order.length < classes.length ? "groups of related examples" : "examples";
    throw new DataError(`${foldCount} folds need at least ${foldCount} ${unit}, not ${order.length}`);
  }

  const classStarts = bucketsOf(classes).starts;
  // The share of class c that fold f holds is at c × foldCount + f.
  const shares = new Float64Array((classStarts.length - 1) * foldCount);
  const sizes = new Int32Array(foldCount);
  const crowding = new Float64Array(foldCount);
  const folds = new Int32Array(classes.length);
  const { starts, members } = byGroup;
  for (const group of order) {
    crowding.fill(0);
    for (let at = starts[group]; at < starts[group + 1]; at++) {
      const row = classes[members[at]] * foldCount;
      for (let fold = 0; fold < foldCount; fold++) crowding[fold] += shares[row + fold];
    }
    const fold = emptiest(crowding, sizes);
    for (let at = starts[group]; at < starts[group + 1]; at++) {
      const label = classes[members[at]];
      shares[label * foldCount + fold] += 1 / (classStarts[label + 1] - classStarts[label]);
      folds[members[at]] = fold;
      sizes[fold]++;
    }
  }
  return folds;
}

function checkArguments(classes: Int32Array, foldCount: number, groups: Int32Array): void {
  if (!Number.isInteger(foldCount) || foldCount < 2)
    throw new OptionError(`the number of folds must be a whole number from 2, not ${foldCount}`);
  if (groups.length !== classes.length)
    throw new OptionError(`${classes.length} examples need as many group numbers, not ${groups.length}`);
  for (let at = 0; at < classes.length; at++)
    if (classes[at] < 0 || groups[at] < 0) throw new OptionError("classes and groups are numbered from 0");
}

/** The groups that have members: largest first, then class by class, and else at random. */
function placingOrder({ starts, members }: Buckets, classes: Int32Array, random: Random): Int32Array {
  const sizes = starts.subarray(1).map((end, group) => end - starts[group]);
  const firstClasses = sizes.map((size, group) => (size > 0 ? classes[members[starts[group]]] : 0));
  const shuffled = random.shuffle(indices(sizes.length));
  const bySize = bucketsOf(sizes, bucketsOf(firstClasses, shuffled).members);
  return bySize.members.subarray(bySize.starts[1]).reverse();
}

/** The least crowded fold, and of equals the smallest. */
function emptiest(crowding: Float64Array, sizes: Int32Array): number {
  let best = 0;
  for (let fold = 1; fold < sizes.length; fold++)
    if ((crowding[fold] - crowding[best] || sizes[fold] - sizes[best]) < 0) best = fold;
  return best;
}
