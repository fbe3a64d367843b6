import type { AnalogyOptions } from "@woodchuck/classic";
import type { Document, EncodeOptions } from "@woodchuck/core";
import type { AddedValue, ExampleReaderOptions } from "@woodchuck/core/node";
import type { TaggedReaderOptions } from "@woodchuck/tagging/node";
import type { AnyModel } from "../models";
import type { Report } from "../terminal/output";
import { classifierFamily } from "./classifier";
import { languageModelFamily } from "./language-model";
import { sentenceFamily } from "./sentences";
import { spellerFamily } from "./speller";
import { taggerFamily } from "./tagger";
import { tokenizerFamily } from "./tokenizer";
import { lemmatizerFamily } from "./lemmatizer";
import { vectorFamily } from "./vectors";

export interface PredictFlags extends EncodeOptions {
  json?: boolean;
  explain?: boolean;
  resultsOnly?: boolean;
  /** For taggers. */
  format?: string;
}

export interface EvaluateOptions extends ExampleReaderOptions {
  /** Sees each example, tagged sentence or passage as it is scored, for a report. */
  watch?: (item: unknown) => void;
  /** For language models, as are the threads. */
  carryContext?: boolean;
  threads?: number;
  /** For taggers, as is how to read their data. */
  strict?: boolean;
  tagged?: TaggedReaderOptions;
  /** For word vectors. */
  analogies?: AnalogyOptions;
}

/** What the commands do with a model, written once for each of the model interfaces. */
export interface Family {
  /** The model's size and shape. */
  readonly facts: Record<string, unknown>;
  /** A classifier looks for its test examples in the training data at `trainPath`. */
  evaluate(path: string, options: EvaluateOptions, trainPath?: string): Promise<Report>;
  /** Makes the function that turns a text into its line of output, or leaves it out. */
  predictor?(flags: PredictFlags): (text: string) => string | undefined;
  /** What `predict` adds to each row of a table. Without it, a row gives a line as a text does. */
  annotator?(flags: PredictFlags): Annotator;
  /** In place of those two, for a model that is quicker on many texts at once. */
  batchPredictor?(flags: PredictFlags): BatchPredictor;
}

export interface BatchPredictor {
  readonly columns: readonly string[];
  /** The lines of output, without those of texts that are left out. */
  lines(texts: readonly string[]): string[];
  /** For each text, what an `Annotator` would give. */
  values(texts: readonly string[]): (readonly AddedValue[] | undefined)[];
}

export interface Annotator {
  readonly columns: readonly string[];
  /** A value for each of the columns, or `undefined` to leave the row out. */
  values(document: Document): readonly AddedValue[] | undefined;
}

export function familyOf(model: AnyModel): Family {
  switch (model.family) {
    case "classifier":
      return classifierFamily(model);
    case "sentences":
      return sentenceFamily(model);
    case "tokenizer":
      return tokenizerFamily(model);
    case "lemmatizer":
      return lemmatizerFamily(model);
    case "speller":
      return spellerFamily(model);
    case "language-model":
      return languageModelFamily(model);
    case "tagger":
      return taggerFamily(model);
    case "vectors":
      return vectorFamily(model);
  }
}
