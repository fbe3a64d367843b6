import { decodeModel, type LanguageModel, type Loaders } from "@woodchuck/core";
import { ngramLoaders } from "../ngram/model/ngram-model";
import { InterpolatedModel } from "./interpolated-model";

/** `others` open the language models of other packages, which may also be parts of an interpolated one. */
export function languageModelLoaders(others: Loaders<LanguageModel> = {}): Loaders<LanguageModel> {
  return {
    ...ngramLoaders,
    ...others,
    interpolated: (saved) => InterpolatedModel.fromSaved(saved, languageModelLoaders(others)),
  };
}

/** Opens a language model from the bytes of its `.wck` file. */
export function decodeLanguageModel(
  file: Uint8Array | ArrayBuffer,
  others?: Loaders<LanguageModel>,
): LanguageModel {
  return decodeModel(file, languageModelLoaders(others));
}
