import { type Classifier, type Document, option, type Resolved, type WordVectors } from "@woodchuck/core";
import { preprocessingOptions } from "@woodchuck/text";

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

/** The options that a model needs in order to run, and that are plain values. */
export const countingOptions = {
  order: option.integer(2, "the longest word n-gram, or 0 for no words", { max: 8 }),
  chars: option.integer(0, "the longest character n-gram within a word, or 0 for none", { max: 10 }),
  minChars: option.integer(2, "the shortest character n-gram", { min: 1, max: 10 }),
  pairs: option.flag(false, "count unordered pairs of the words' first five letters"),
  pairWindow: option.integer(24, "how many tokens apart the words of a pair may be", { min: 1, max: 100 }),
  negation: option.flag(false, "mark the words from a negation up to the next punctuation"),
  negators: option.text("the words that negate, with commas between them (default: English ones)"),
  shapes: option.flag(false, "count word shapes, such as Xx and d, and note the text's length"),
  hashBits: option.integer(undefined, "hash each kind of n-gram into 2^n features, and store no vocabulary", {
    min: 1,
    max: 24,
  }),
};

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

export type CountingSettings = Resolved<typeof countingOptions>;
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
