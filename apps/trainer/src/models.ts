import {
  classifierLoaders,
  embeddedParts,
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
import { type LatticeTagger, taggerLoaders } from "@woodchuck/tagging";
import type { TaggedColumns } from "@woodchuck/tagging/node";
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
  | Classifier
  | LanguageModel
  | WordVectors
  | BpeTokenizer
  | SentenceModel
  | LearnedLemmatizer
  | Speller
  | LatticeTagger;

const languageLoaders = languageModelLoaders(neuralLanguageLoaders);

const loaders = {
  ...languageLoaders,
  ...classifierLoaders({ parts: embeddedParts }),
  ...vectorLoaders,
  ...tokenizerLoaders,
  ...sentenceLoaders,
  ...lemmatizerLoaders,
  ...spellerLoaders,
  ...taggerLoaders(),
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

const PLURALS = { "language-model": "language models", tagger: "taggers", vectors: "word vectors" };

/** Refuses the flags of one family's `options` for a model that would ignore them. */
export function checkFlagsFit(
  model: AnyModel,
  path: string,
  flags: object,
  options: OptionSchema,
  family: keyof typeof PLURALS = "language-model",
): void {
  const differs = ([name, value]: [string, unknown]) => name in options && value !== options[name].fallback;
  const given = Object.entries(flags).find(differs)?.[0];
  if (given && model.family !== family)
    throw new OptionError(
      `\`${given}\` is for ${PLURALS[family]}, and ${path} is a model of kind ${model.provenance.kind}`,
    );
}

export async function openTokenizer(path: string, controls: Controls): Promise<BpeTokenizer> {
  const model = await openModel(path, controls);
  if (model.family === "tokenizer") return model;
  throw new OptionError(`${path} is a model of kind ${model.provenance.kind}, and this needs a tokenizer`);
}

export interface DataColumns extends ColumnNames {
  tagged?: TaggedColumns;
}

/** The model with its data's columns in its datasheet, so that later commands take the same ones. */
export function withColumns(model: Model, { text, label, labelSeparator, tagged }: DataColumns): Model {
  if (text === undefined && label === undefined && !tagged) return model;
  const columns = tagged ?? {
    textColumn: text,
    labelColumn: label,
    ...(labelSeparator && { labelSeparator }),
  };
  const provenance = { ...model.provenance, datasheet: { ...model.provenance.datasheet, ...columns } };
  return {
    provenance,
    toSaved: () => ({ ...model.toSaved(), provenance }),
    toStreamed: () => ({ ...(model.toStreamed?.() ?? model.toSaved()), provenance }),
  };
}

/** How to read tagged data for this model: as its training data was read. */
export function taggedColumnsOf({ provenance: { datasheet } }: Model): TaggedColumns {
  const names = (value: unknown) => (value === undefined ? undefined : [value].flat().map(String));
  return {
    format: names(datasheet.format)?.[0] as TaggedColumns["format"],
    wordColumn: names(datasheet.wordColumn)?.[0],
    tagColumn: names(datasheet.tagColumn)?.[0],
    featureColumns: names(datasheet.featureColumns),
    tagNames: names(datasheet.tagNames),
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
