import { type Classifier, type Document, option, type Resolved, type WordVectors } from "@woodchuck/core";
import { preprocessingOptions } from "@woodchuck/text";
import { countingOptions } from "./counts/options";

/** Words and phrases, by category. */
export type Lexicon = Readonly<Record<string, readonly string[]>>;

/** Measures a document: one number, a list of them, or numbers by name. */
export type FeatureFunction = (
  document: Document,
) => number | ArrayLike<number> | Readonly<Record<string, number>>;

export type FeatureModel = Classifier | WordVectors;

const isRecordOf = (value: unknown, fits: (item: unknown) => boolean) =>
  typeof value === "object" && value !== null && !Array.isArray(value) && Object.values(value).every(fits);

const isPhraseList = (value: unknown) =>
  Array.isArray(value) && value.every((phrase) => typeof phrase === "string");

/** How a classifier turns documents into numbers. */
export const featureOptions = {
  ...preprocessingOptions({ lowercase: true, redact: true }),
  ...countingOptions,
  lexicon: option.value<Lexicon>(
    "lexicon",
    "count the words and phrases of each category in this list",
    "an object with a list of strings for each category",
    (value) => isRecordOf(value, isPhraseList),
  ),
  featureModel: option.value<FeatureModel | readonly FeatureModel[]>(
    "models",
    "add this classifier's probabilities, or the mean of these word vectors",
    "a classifier or word vectors, or a list of them",
    (value) =>
      [value].flat().every((model) => /^(classifier|vectors)$/.test(String((model as FeatureModel)?.family))),
  ),
  functions: option.value<Readonly<Record<string, FeatureFunction>>>(
    "code",
    "functions that measure a document, by name",
    "an object of functions",
    (value) => isRecordOf(value, (item) => typeof item === "function"),
  ),
  minCount: option.integer(1, "leave out n-grams that are in fewer texts than this", { min: 1 }),
  maxFeatures: option.integer(
    undefined,
    "keep only this many of the commonest n-grams (default: 1,000,000, or fewer with many classes)",
    { min: 1 },
  ),
};

export type FeatureSettings = Resolved<typeof featureOptions>;

/** A trainer's settings as plain JSON for its provenance: models, lexicons and functions are only named. */
export function describeFeatureSettings<Settings extends Partial<FeatureSettings>>(
  settings: Settings,
): Record<string, unknown> {
  const { tokenizer, lexicon, featureModel, functions } = settings;
  return {
    ...settings,
    ...(typeof tokenizer === "object" && { tokenizer: "bpe" }),
    ...(lexicon && { lexicon: Object.keys(lexicon) }),
    ...(featureModel && { featureModel: [featureModel].flat().map((model) => model.provenance.kind) }),
    ...(functions && { functions: Object.keys(functions) }),
  };
}
