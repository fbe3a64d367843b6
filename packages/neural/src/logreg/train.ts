import { type LinearClassifier, trainLinearClassifier } from "@woodchuck/classic";
import { type Example, resolveOptions, type Source } from "@woodchuck/core";
import { openBackend } from "../backends/open-backend";
import { learnerOn } from "./learner";
import { type LogregOptions, logregOptions } from "./options";

/** Trains binary, multinomial or multi-label logistic regression. */
export async function trainLogisticRegression(
  examples: Source<Example>,
  { dev, onProgress, signal, ...given }: LogregOptions = {},
): Promise<LinearClassifier> {
  const settings = resolveOptions(logregOptions, given);
  // A backend that cannot run says so before any data is read.
  const backend = await openBackend(settings);
  const learner = learnerOn(() => Promise.resolve(backend), settings);
  return trainLinearClassifier("logreg", examples, settings, learner, {
    dev,
    onProgress,
    signal,
  });
}
