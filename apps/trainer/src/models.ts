import { classifierLoaders, vectorLoaders } from "@woodchuck/classic";
import { loadWordVectors } from "@woodchuck/classic/node";
import { type Classifier, type Controls, type Model, OptionError, type WordVectors } from "@woodchuck/core";
import { type ColumnNames, isModelFile, readModel } from "@woodchuck/core/node";
import {
  type BpeTokenizer,
  type LearnedLemmatizer,
  lemmatizerLoaders,
  sentenceLoaders,
  type SentenceModel,
  tokenizerLoaders,
} from "@woodchuck/text";
import { isTokenizerJson, loadTokenizer } from "@woodchuck/text/node";

export type AnyModel = Classifier | WordVectors | BpeTokenizer | SentenceModel | LearnedLemmatizer;

const loaders = {
  ...classifierLoaders,
  ...vectorLoaders,
  ...tokenizerLoaders,
  ...sentenceLoaders,
  ...lemmatizerLoaders,
};

/** Opens a model of any kind, or another tool's file that stands for one. */
export async function openModel(path: string, controls: Controls): Promise<AnyModel> {
  if (await isModelFile(path)) return readModel<AnyModel>(path, loaders);
  return (await isTokenizerJson(path)) ? loadTokenizer(path) : loadWordVectors(path, controls);
}

export async function openWordVectors(path: string, controls: Controls): Promise<WordVectors> {
  const model = await openModel(path, controls);
  if (model.family === "vectors") return model;
  throw new OptionError(`${path} is a ${model.provenance.kind} model, and this needs word vectors`);
}

export async function openTokenizer(path: string, controls: Controls): Promise<BpeTokenizer> {
  const model = await openModel(path, controls);
  if (model.family === "tokenizer") return model;
  throw new OptionError(`${path} is a ${model.provenance.kind} model, and this needs a tokenizer`);
}

/** The model with its data's columns in its datasheet, so that later commands take the same ones. */
export function withColumns(model: Model, { text, label }: ColumnNames): Model {
  if (text === undefined && label === undefined) return model;
  const provenance = {
    ...model.provenance,
    datasheet: { ...model.provenance.datasheet, textColumn: text, labelColumn: label },
  };
  return { provenance, toSaved: () => ({ ...model.toSaved(), provenance }) };
}

export function columnsOf({ provenance: { datasheet } }: Model): ColumnNames {
  const [text, label] = [datasheet.textColumn, datasheet.labelColumn].map((name) =>
    typeof name === "string" ? name : undefined,
  );
  return { text, label };
}
