import { type Example, option, resolveOptions, type Source } from "@woodchuck/core";
import type { LinearClassifier } from "../linear/linear-classifier";
import { type ClassifierOptions, linearOptions, withDefaults } from "../linear/options";
import { trainLinearClassifier } from "../linear/train";
import { svmLearner } from "./learner";

export const svmOptions = {
  ...withDefaults(linearOptions, { chars: 5 }),
  cost: option.number(
    undefined,
    "the cost C of a margin violation; lower regularises more (default: 1 for TF-IDF)",
    {
      min: 1e-9,
      max: 1e6,
    },
  ),
  epochs: option.integer(200, "the most passes over the data", { min: 1 }),
  tolerance: option.number(0.01, "stop when a pass raises the dual objective by less than this share", {
    max: 1,
  }),
};

export type SvmOptions = ClassifierOptions<typeof svmOptions>;

/** Trains a linear support vector machine, with calibrated probabilities. */
export async function trainSvm(
  examples: Source<Example>,
  { dev, onProgress, signal, ...given }: SvmOptions = {},
): Promise<LinearClassifier> {
  const settings = resolveOptions(svmOptions, given);
  const model = await trainLinearClassifier("svm", examples, settings, svmLearner(settings), {
    dev,
    onProgress,
    signal,
  });
  if (!model.provenance.training.converged) {
    const message = `the SVM did not converge in ${settings.epochs} epochs; raise \`epochs\` or lower \`cost\``;
    onProgress?.({ type: "note", message });
  }
  return model;
}
