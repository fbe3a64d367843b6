import { DataError } from "../errors";
import type { Example } from "../models";
import type { Random } from "../random";
import { assignFolds } from "./folds";
import { strataOf } from "./plan";
import { documentIds, relatedSets } from "./relations";

const MOST_FOLDS = 100;

/**
 * Sets about `share` of each label's examples aside, to the nearest hundredth. Copies of a text, and the
 * members of a group, stay on one side. Both sides keep their order.
 */
export function holdOut(
  examples: readonly Example[],
  share: number,
  random: Random,
): { held: Example[]; rest: Example[] } {
  const documents = documentIds(examples);
  const related = relatedSets(
    examples.length,
    (at) => examples[at].group,
    (at) => documents[at],
  );
  const sets = related.filter((first, at) => first === at).length;
  const foldCount = Math.min(MOST_FOLDS, sets);
  const heldFolds = Math.round(foldCount * share);
  if (heldFolds < 1 || heldFolds >= foldCount) {
    const unit = sets < examples.length ? "groups of related examples" : "examples";
    throw new DataError(`there are too few ${unit} to hold some out: ${sets}`);
  }
  const folds = assignFolds(strataOf(examples), foldCount, random, related);
  // A small class fills a run of neighbouring folds, so the held folds are spread evenly.
  const isHeld = (at: number) => Math.round((folds[at] + 1) * share) > Math.round(folds[at] * share);
  return { held: examples.filter((_, at) => isHeld(at)), rest: examples.filter((_, at) => !isHeld(at)) };
}
