import type { Loaders } from "@woodchuck/core";
import { fflmArchitecture } from "../fflm/architecture";
import { rnnlmArchitecture } from "../rnnlm/architecture";
import { NeuralLanguageModel } from "./model";

/** For `loadLanguageModel` and `decodeLanguageModel`. */
export const neuralLanguageLoaders: Loaders<NeuralLanguageModel> = {
  rnnlm: (saved) => new NeuralLanguageModel(saved, rnnlmArchitecture),
  fflm: (saved) => new NeuralLanguageModel(saved, fflmArchitecture),
};
