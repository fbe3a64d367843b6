import { classifierLoaders, vectorLoaders } from "@woodchuck/classic";
import { loadWordVectors } from "@woodchuck/classic/node";
import { type Classifier, type Controls, type Model, OptionError, type WordVectors } from "@woodchuck/core";
import { isModelFile, readModel } from "@woodchuck/core/node";
import { type LearnedLemmatizer, lemmatizerLoaders } from "@woodchuck/text";

export type AnyModel = Classifier | WordVectors | LearnedLemmatizer;

const loaders = { ...classifierLoaders, ...vectorLoaders, ...lemmatizerLoaders };

/** Opens a model of any kind, or another tool's file that stands for one. */
export async function openModel(path: string, controls: Controls): Promise<AnyModel> {
  return (await isModelFile(path)) ? readModel<AnyModel>(path, loaders) : loadWordVectors(path, controls);
}

export async function openWordVectors(path: string, controls: Controls): Promise<WordVectors> {
  const model = await openModel(path, controls);
  if (model.family === "vectors") return model;
  throw new OptionError(`${path} is a ${model.provenance.kind} model, and this needs word vectors`);
}

interface Columns {
  text?: string;
  label?: string;
}

/** The model with the columns that the user named in its datasheet, so that later commands need no flags. */
export function withColumns(model: Model, { text, label }: Columns): Model {
  if (text === undefined && label === undefined) return model;
  const provenance = {
    ...model.provenance,
    datasheet: { ...model.provenance.datasheet, textColumn: text, labelColumn: label },
  };
  return { provenance, toSaved: () => ({ ...model.toSaved(), provenance }) };
}

export function columnsOf({ provenance: { datasheet } }: Model): Columns {
  const [text, label] = [datasheet.textColumn, datasheet.labelColumn].map((name) =>
    typeof name === "string" ? name : undefined,
  );
  return { text, label };
}
