import { statSync } from "node:fs";
import { classifierLoaders, languageModelLoaders, vectorLoaders } from "@woodchuck/classic";
import { isArpaFile, loadLanguageModel, loadWordVectors } from "@woodchuck/classic/node";
import {
  type Classifier,
  type Controls,
  FileError,
  type LanguageModel,
  type Model,
  OptionError,
  type OptionSchema,
  type SavedModel,
  type WordVectors,
} from "@woodchuck/core";
import { checkOutput, type ColumnNames, isModelFile, readModel } from "@woodchuck/core/node";
import { neuralLanguageLoaders } from "@woodchuck/neural";
import {
  type BpeTokenizer,
  type LearnedLemmatizer,
  lemmatizerLoaders,
  sentenceLoaders,
  type SentenceModel,
  tokenizerLoaders,
} from "@woodchuck/text";
import { isTokenizerJson, loadTokenizer } from "@woodchuck/text/node";

export type AnyModel =
  Classifier | LanguageModel | WordVectors | BpeTokenizer | SentenceModel | LearnedLemmatizer;

const languageLoaders = languageModelLoaders(neuralLanguageLoaders);

const loaders = {
  ...languageLoaders,
  ...classifierLoaders(),
  ...vectorLoaders,
  ...tokenizerLoaders,
  ...sentenceLoaders,
  ...lemmatizerLoaders,
};

/** Opens a model of any kind, or another tool's file that stands for one. */
export async function openModel(path: string, controls: Controls): Promise<AnyModel> {
  if (await isModelFile(path)) return readModel<AnyModel>(path, loaders, { shared: true });
  if (await isArpaFile(path)) return loadLanguageModel(path, controls);
  return (await isTokenizerJson(path)) ? loadTokenizer(path) : loadWordVectors(path, controls);
}

export async function openWordVectors(path: string, controls: Controls): Promise<WordVectors> {
  const model = await openModel(path, controls);
  if (model.family === "vectors") return model;
  throw new OptionError(`${path} is a ${model.provenance.kind} model, and this needs word vectors`);
}

export async function openLanguageModel(path: string, controls: Controls): Promise<LanguageModel> {
  const model = await openModel(path, controls);
  if (model.family === "language-model") return model;
  throw new OptionError(`${path} is a ${model.provenance.kind} model, and this needs a language model`);
}

export const restoreLanguageModel = (saved: SavedModel) => languageLoaders[saved.structure](saved);

/** Refuses the flags of `languageOptions` for a model that would ignore them. */
export function checkFlagsFit(
  model: AnyModel,
  path: string,
  flags: object,
  languageOptions: OptionSchema,
): void {
  const given = Object.keys(languageOptions).find((name) => name in flags);
  if (given && model.family !== "language-model")
    throw new OptionError(
      `\`${given}\` is for language models, and ${path} is a ${model.provenance.kind} model`,
    );
}

/** `checkOutput`, which also refuses to replace anything but a model. */
export async function checkModelOutput(output: string, inputs: readonly string[]): Promise<void> {
  await checkOutput(output, inputs);
  if (statSync(output, { throwIfNoEntry: false })?.size && !(await isModelFile(output))) {
    throw new FileError(
      `cannot write ${output}: a file that is not a model has that name; remove it, or choose another`,
    );
  }
}

export async function openTokenizer(path: string, controls: Controls): Promise<BpeTokenizer> {
  const model = await openModel(path, controls);
  if (model.family === "tokenizer") return model;
  throw new OptionError(`${path} is a ${model.provenance.kind} model, and this needs a tokenizer`);
}

/** The model with its data's columns in its datasheet, so that later commands take the same ones. */
export function withColumns(model: Model, { text, label, labelSeparator }: ColumnNames): Model {
  if (text === undefined && label === undefined) return model;
  const columns = { textColumn: text, labelColumn: label, ...(labelSeparator && { labelSeparator }) };
  const provenance = { ...model.provenance, datasheet: { ...model.provenance.datasheet, ...columns } };
  return {
    provenance,
    toSaved: () => ({ ...model.toSaved(), provenance }),
    toStreamed: () => ({ ...(model.toStreamed?.() ?? model.toSaved()), provenance }),
  };
}

/** How to read a table for this model: as its training data was read. */
export function columnsOf(model: AnyModel): ColumnNames {
  const { textColumn, labelColumn, labelSeparator } = model.provenance.datasheet;
  const names = (value: unknown) => [value].flat().filter((name) => typeof name === "string");
  const classifier = model.family === "classifier" ? model : undefined;
  return {
    text: classifier?.fields ?? names(textColumn),
    label: names(labelColumn),
    labelSeparator: names(labelSeparator).at(0),
    labels: classifier?.labels,
    multiLabel: classifier?.rule.multiLabel,
  };
}
