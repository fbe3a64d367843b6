import {
  decodeModel,
  type LanguageModel,
  type Loaders,
  ModelFileError,
  type SavedModel,
} from "@woodchuck/core";
import { ngramLoaders } from "../ngram/model/ngram-model";
import { InterpolatedModel } from "./interpolated-model";

function needsNeuralLoaders({ structure }: SavedModel): never {
  throw new ModelFileError(
    `to open an ${structure}, pass { loaders: neuralLanguageLoaders }, which is in @woodchuck/neural`,
  );
}

/** `others` open the language models of other packages, which may also be parts of an interpolated one. */
export function languageModelLoaders(others: Loaders<LanguageModel> = {}): Loaders<LanguageModel> {
  return {
    ...ngramLoaders,
    rnnlm: needsNeuralLoaders,
    fflm: needsNeuralLoaders,
    ...others,
    interpolated: (saved) => InterpolatedModel.fromSaved(saved, languageModelLoaders(others)),
  };
}

/** Opens a language model from the bytes of its `.wck` file. */
export function decodeLanguageModel(
  file: Uint8Array | ArrayBuffer,
  { loaders }: { loaders?: Loaders<LanguageModel> } = {},
): LanguageModel {
  return decodeModel(file, languageModelLoaders(loaders));
}
