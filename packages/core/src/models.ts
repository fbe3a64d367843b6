import type { SavedModel, StreamedModel } from "./model-file/saved-model";

/** Items given at once or as a stream. */
export type Source<Item> = Iterable<Item> | AsyncIterable<Item>;

/** Where a model came from. It travels in the model's file. */
export interface Provenance {
  /** The trainer, such as `logreg`. */
  readonly kind: string;
  readonly options: Readonly<Record<string, unknown>>;
  /** Figures from training, such as the number of epochs. */
  readonly training: Readonly<Record<string, unknown>>;
  /** The size and hash of the training data, and the user's notes on it. */
  readonly datasheet: Readonly<Record<string, unknown>>;
}

/** A finished model. It never changes. */
export interface Model {
  readonly provenance: Provenance;
  toSaved(): SavedModel;
  /** The same, for a model that can be saved without holding all its arrays in memory. */
  toStreamed?(): StreamedModel;
}

/** A text, or numbers such as an embedding. */
export type Field = string | readonly number[] | Float32Array | Float64Array;

/** What a classifier reads: one field, or several by name, such as a subject and a body. */
export type Document = Field | Readonly<Record<string, Field>>;

/** A document with one `label`, or with any number of `labels`. */
export type Example = {
  readonly text: Document;
  /** Related examples share a group, and so are never on both sides of a split. */
  readonly group?: string;
} & (
  | { readonly label: string; readonly labels?: undefined }
  | { readonly labels: readonly string[]; readonly label?: undefined }
);

/** How probabilities become labels. */
export interface DecisionRule {
  /** Whether a document takes every label that reaches its threshold, and not just the likeliest. */
  readonly multiLabel: boolean;
  /** The least probability at which each label is given. A single-label model abstains below it. */
  readonly thresholds: readonly number[];
}

export interface Classification {
  /** The likeliest of `labels`, or `null` if there is none. */
  readonly label: string | null;
  /** The labels given, likeliest first. A single-label model gives one, or none when it abstains. */
  readonly labels: readonly string[];
  /** The probability of `label`, or else the highest. */
  readonly probability: number;
  /** The probability of every label. */
  readonly probabilities: Readonly<Record<string, number>>;
}

/** A feature of a document, and how far it moved the decision towards a label. */
export interface Evidence {
  readonly feature: string;
  readonly weight: number;
}

export interface Classifier extends Model {
  readonly family: "classifier";
  readonly labels: readonly string[];
  readonly rule: DecisionRule;
  /** The names of the fields that it reads, if it was trained on several. */
  readonly fields: readonly string[] | undefined;
  readonly featureCount: number;
  classify(document: Document): Classification;
  /** The probability of each label, in the order of `labels`. They sum to 1 unless the model is multi-label. */
  probabilities(document: Document): Float64Array;
  /** The features that speak most for `label`, by default the likeliest, strongest first. */
  explain(document: Document, count?: number, label?: string): Evidence[];
}

export interface Neighbour {
  readonly word: string;
  /** The cosine of the angle to the query. */
  readonly similarity: number;
}

/** A word, or `dim` numbers. */
export type VectorQuery = string | readonly number[] | Float32Array | Float64Array;

/** How an analogy's three cosines are joined: 3CosAdd (Mikolov et al. 2013) or 3CosMul (Levy and Goldberg 2014). */
export type AnalogyMethod = "add" | "multiply";

/** Words in queries get the preprocessing that the training text had. */
export interface WordVectors extends Model {
  readonly family: "vectors";
  readonly size: number;
  readonly dim: number;
  /** `size` × `dim` numbers, a row per word and frequent words first. Do not change them. Sparse vectors have none. */
  readonly matrix: Float32Array | undefined;
  /** The row of a word, or −1. */
  idOf(word: string): number;
  wordAt(id: number): string;
  /** A copy of a row, with its zeros written out. */
  vectorAt(id: number): Float32Array;
  /** A copy of the word's vector, or `undefined`. With character n-grams, a word outside the vocabulary has one too. */
  vector(word: string): Float32Array | undefined;
  /** A weighted sum of the text's word vectors, of length 1; `undefined` if none of its words has a vector. */
  documentVector(text: string): Float32Array | undefined;
  /** The cosine of the angle between two words or vectors. */
  similarity(a: VectorQuery, b: VectorQuery): number;
  /** The nearest words, nearest first. A word is not its own neighbour. */
  neighbours(query: VectorQuery, count?: number): Neighbour[];
  /** `neighbours` for many queries, several times faster than one by one. */
  neighboursOfEach(queries: readonly VectorQuery[], count?: number): Neighbour[][];
  /** The best answers to "`a` is to `b` as `c` is to what?". */
  analogy(a: string, b: string, c: string, count?: number, method?: AnalogyMethod): Neighbour[];
  /** Words of the vocabulary that are spelled nearly like `word`, likeliest first. */
  nearSpellings(word: string, count?: number): string[];
}

/** A token, and the part of the text that it stands for. Tokens that share a character each cover all of it. */
export interface EncodedToken {
  readonly id: number;
  readonly text: string;
  /** Offsets into the original string, as `slice` takes them. */
  readonly start: number;
  readonly end: number;
}

export interface EncodeOptions {
  /** Whether a special token written in the text gets its id, as by default, or is read as plain text. */
  readonly specialTokens?: boolean;
  /** Whether to add the tokens that the tokenizer puts around every text, as by default. */
  readonly template?: boolean;
  /** Cuts the ids to the length that an imported file sets. */
  readonly truncate?: boolean;
  /** Fills the ids up to the length that an imported file sets. */
  readonly pad?: boolean;
}

export interface DecodeOptions {
  /** Whether to write out special tokens, as by default. */
  readonly specialTokens?: boolean;
}

/** Decodes ids as they arrive. */
export interface TokenDecoder {
  /** The text that this id completes. Part of a character is held back until the rest comes. */
  push(id: number): string;
  /** What was still held back. The decoder then starts afresh. */
  end(): string;
}

export interface Tokenizer extends Model {
  readonly family: "tokenizer";
  /** One more than the highest id. */
  readonly size: number;
  readonly specialTokens: ReadonlyMap<string, number>;
  /** The id of characters outside the alphabet, if there is one. */
  readonly unknownId: number | undefined;
  encode(text: string, options?: EncodeOptions): Int32Array;
  /** The ids of `encode`, each with its offsets. */
  tokenize(text: string, options?: EncodeOptions): EncodedToken[];
  decode(ids: Iterable<number>, options?: DecodeOptions): string;
  decoder(options?: DecodeOptions): TokenDecoder;
  /** A token as the vocabulary spells it. */
  tokenAt(id: number): string;
}
