import type { Model } from "./models";

/** A sentence that is already split into words. */
export interface Sentence {
  readonly words: readonly string[];
  /** Further facts about the words, such as their parts of speech: for each column, a value for each word. */
  readonly columns?: readonly (readonly string[])[];
}

export interface TaggedSentence extends Sentence {
  readonly tags: readonly string[];
  /** The sentence as it was written, from which a tagger learns how its words were split. */
  readonly text?: string;
  /** Tokens of the text that stand for several words, such as Spanish `del`, with their range in `words`. */
  readonly multiwordTokens?: readonly {
    readonly form: string;
    readonly start: number;
    readonly end: number;
  }[];
}

/** A sentence of a text. */
export interface SplitSentence extends Sentence {
  /** The start and end of each word in the text, as `slice` takes them. */
  readonly offsets: readonly (readonly [number, number])[];
}

/** A way of marking spans with tags. */
export type SpanScheme = "io" | "iob1" | "iob2" | "ioe2" | "bioes" | "bilou" | "bmes";

/** A name or a chunk. */
export interface Entity {
  readonly type: string;
  readonly text: string;
  /** Offsets into the text, as `slice` takes them. Words given singly count as joined by spaces. */
  readonly start: number;
  readonly end: number;
  /** Its words, as `words.slice` takes them. */
  readonly firstWord: number;
  readonly endWord: number;
  /** The probability that exactly these words form a span of this type. */
  readonly confidence: number;
}

export interface Tagging {
  readonly words: readonly string[];
  readonly tags: readonly string[];
  /** The start and end of each word, counted as an entity's are. */
  readonly offsets: readonly (readonly [number, number])[];
  /** The probability of each word's tag. */
  readonly confidences: readonly number[];
  /** Empty unless the tags mark spans. */
  readonly entities: readonly Entity[];
  /** The first word of each sentence. */
  readonly sentenceStarts: readonly number[];
}

export interface Tagger extends Model {
  readonly family: "tagger";
  /** The tags that it gives, spelt as in the training data. */
  readonly tags: readonly string[];
  /** How its tags mark spans, if they do. */
  readonly scheme: SpanScheme | undefined;
  /** The types of span that its tags mark; none for parts of speech. */
  readonly spanTypes: readonly string[];
  /** How many `columns` a sentence must have. A model that needs any cannot tag raw text. */
  readonly columnCount: number;
  /** Tags raw text, or a sentence that is already split. One with its `text` and `offsets` keeps those. */
  tag(input: string | Sentence | (SplitSentence & { readonly text: string })): Tagging;
  /** The sentences and words that `tag` finds in raw text. */
  split(text: string): SplitSentence[];
  /** The likeliest tags alone, which is quicker. */
  bestTags(sentence: Sentence): string[];
  /** Whether the training data had this word. */
  knows(word: string): boolean;
  /** The word's commonest tag in the training data, or for an unknown word the commonest of all. */
  commonestTag(word: string): string;
}
