import { type Example, option, resolveOptions, type Source } from "@woodchuck/core";
import type { LinearClassifier } from "../linear/linear-classifier";
import { type ClassifierOptions, linearOptions } from "../linear/options";
import { trainLinearClassifier } from "../linear/train";
import { perceptronLearner } from "./learner";

export const perceptronOptions = {
  ...linearOptions,
  average: option.flag(true, "average the weights over all steps, which generalises better"),
  epochs: option.integer(
    undefined,
    "the most passes over the data (default: 10, or more on under 1,000 examples)",
    { min: 1 },
  ),
};

export type PerceptronOptions = ClassifierOptions<typeof perceptronOptions>;

/** Trains a plain or averaged perceptron, with calibrated probabilities. */
export async function trainPerceptron(
  examples: Source<Example>,
  { dev, onProgress, signal, ...given }: PerceptronOptions = {},
): Promise<LinearClassifier> {
  const settings = resolveOptions(perceptronOptions, given);
  const learner = perceptronLearner(settings);
  const model = await trainLinearClassifier("perceptron", examples, settings, learner, {
    dev,
    onProgress,
    signal,
  });
  const { converged, epochs, mistakes } = model.provenance.training;
  if (!converged) {
    const message = `the perceptron did not converge: epoch ${Number(epochs)} still had ${Number(mistakes)} mistakes, so the labels may not be linearly separable`;
    onProgress?.({ type: "note", message });
  }
  return model;
}
