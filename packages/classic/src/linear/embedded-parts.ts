import { decodeModel } from "@woodchuck/core";
import { tokenizerLoaders } from "@woodchuck/text";
import { embed } from "../features/measures/model-sources";
import type { FeatureModel } from "../features/options";
import type { PartLoaders } from "../features/saved-features";
import { vectorLoaders } from "../loaders";
import { classifierLoaders } from "./loaders";

/** Opens what a classifier may hold: a BPE tokenizer, word vectors and other classifiers. */
export const embeddedParts: PartLoaders = {
  tokenizer: tokenizerLoaders.bpe,
  model: (file, context) =>
    embed(decodeModel<FeatureModel>(file, { ...classifierLoaders(context), ...vectorLoaders })),
};
