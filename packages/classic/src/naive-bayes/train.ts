import { type Example, option, OptionError, resolveOptions, type Source } from "@woodchuck/core";
import type { LinearClassifier } from "../linear/linear-classifier";
import { type ClassifierOptions, linearOptions, withDefaults } from "../linear/options";
import { trainLinearClassifier } from "../linear/train";
import { naiveBayesLearner } from "./learner";

export const naiveBayesOptions = {
  ...withDefaults(linearOptions, { order: 1, weighting: "count" }),
  variant: option.choice(
    "multinomial",
    ["multinomial", "binarised", "bernoulli"],
    "count every word, each word once a text, or also the words that a text lacks",
  ),
  alpha: option.number(1, "what is added to every count", { min: 1e-10, max: 1e6 }),
};

export type NaiveBayesOptions = ClassifierOptions<typeof naiveBayesOptions>;

/** Trains Naive Bayes. The model's `scores` are the logarithms of the joint probabilities. */
export async function trainNaiveBayes(
  examples: Source<Example>,
  { dev, onProgress, signal, ...given }: NaiveBayesOptions = {},
): Promise<LinearClassifier> {
  const settings = resolveOptions(naiveBayesOptions, given);
  const { variant, alpha } = settings;
  if (variant !== "multinomial") {
    if (settings.weighting === "tfidf" || settings.logRatio)
      throw new OptionError(
        `${variant} Naive Bayes sees only presence, so it cannot go with TF-IDF or \`logRatio\``,
      );
    settings.weighting = "presence";
  }
  const learner = naiveBayesLearner({ alpha, bernoulli: variant === "bernoulli" });
  return trainLinearClassifier("nb", examples, settings, learner, { dev, onProgress, signal });
}
