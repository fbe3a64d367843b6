import { type LinearClassifier, trainLinearClassifier } from "@woodchuck/classic";
import { type Example, resolveOptions, type Source } from "@woodchuck/core";
import { logregLearner } from "./learner";
import { type LogregOptions, logregOptions } from "./options";

/** Trains binary, multinomial or multi-label logistic regression. */
export async function trainLogisticRegression(
  examples: Source<Example>,
  { dev, onProgress, signal, ...given }: LogregOptions = {},
): Promise<LinearClassifier> {
  const settings = resolveOptions(logregOptions, given);
  return trainLinearClassifier("logreg", examples, settings, logregLearner(settings), {
    dev,
    onProgress,
    signal,
  });
}
