import type { LinearTask } from "@woodchuck/classic";
import type { Batch } from "./batches";

/** A fit has blown up if its loss is this many times that of guessing. */
const FAR_WORSE = 3;

/** Whether `loss`, summed over `batches`, is far above that of a model that finds every answer as likely. */
export function isFarWorseThanGuessing(
  loss: number,
  batches: readonly Batch[],
  { targets: { multiLabel, labelCount }, labelWeights }: LinearTask,
): boolean {
  let weight = 0;
  for (const { labels, rowStarts } of batches) {
    for (const label of labels) weight += labelWeights[label];
    // Each label that an example lacks is a decision too, of weight 1.
    if (multiLabel) weight += (rowStarts.length - 1) * labelCount - labels.length;
  }
  return loss > FAR_WORSE * weight * Math.log(multiLabel ? 2 : Math.max(2, labelCount));
}
