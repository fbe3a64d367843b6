import {
  classifierLoaders,
  languageModelLoaders,
  type Speller,
  spellerLoaders,
  vectorLoaders,
} from "@woodchuck/classic";
import { isArpaFile, loadLanguageModel, loadWordVectors } from "@woodchuck/classic/node";
import {
  type Classifier,
  type Controls,
  ModelFileError,
  type LanguageModel,
  type Model,
  OptionError,
  type OptionSchema,
  type SavedModel,
  type WordVectors,
} from "@woodchuck/core";
import { type ColumnNames, isModelFile, readModel } from "@woodchuck/core/node";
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
  Classifier | LanguageModel | WordVectors | BpeTokenizer | SentenceModel | LearnedLemmatizer | Speller;

const languageLoaders = languageModelLoaders(neuralLanguageLoaders);

const loaders = {
  ...languageLoaders,
  ...classifierLoaders(),
  ...vectorLoaders,
  ...tokenizerLoaders,
  ...sentenceLoaders,
  ...lemmatizerLoaders,
  ...spellerLoaders,
};

/** Opens a model of any kind, or another tool's file that stands for one. */
export async function openModel(path: string, controls: Controls): Promise<AnyModel> {
  if (/\.wck\.gz$/i.test(path) && !(await isModelFile(path)))
    throw new ModelFileError(`${path}: a model is not read from a gzip file; decompress it first`);
  if (await isModelFile(path)) return readModel<AnyModel>(path, loaders, { shared: true });
  if (await isArpaFile(path)) return loadLanguageModel(path, controls);
  return (await isTokenizerJson(path)) ? loadTokenizer(path) : loadWordVectors(path, controls);
}

export async function openWordVectors(path: string, controls: Controls): Promise<WordVectors> {
  const model = await openModel(path, controls);
  if (model.family === "vectors") return model;
  throw new OptionError(`${path} is a model of kind ${model.provenance.kind}, and this needs word vectors`);
}

export async function openLanguageModel(path: string, controls: Controls): Promise<LanguageModel> {
  const model = await openModel(path, controls);
  if (model.family === "language-model") return model;
  throw new OptionError(
    `${path} is a model of kind ${model.provenance.kind}, and this needs a language model`,
  );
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
      `\`${given}\` is for language models, and ${path} is a model of kind ${model.provenance.kind}`,
    );
}

export async function openTokenizer(path: string, controls: Controls): Promise<BpeTokenizer> {
  const model = await openModel(path, controls);
  if (model.family === "tokenizer") return model;
  throw new OptionError(`${path} is a model of kind ${model.provenance.kind}, and this needs a tokenizer`);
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
