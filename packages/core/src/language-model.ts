import type { Model } from "./models";

/** The tokens that a language model predicts, and the way between them and text. */
export interface TokenVocabulary {
  /** Ids run from 0 up to this. */
  readonly size: number;
  /** `</s>`, which ends every sentence and is predicted like a word. */
  readonly endId: number;
  /** `<s>`, which is only ever context. Its probability is 0. */
  readonly startId: number;
  /** `<unk>`. */
  readonly unknownId: number;
  /** The id of a token as the vocabulary spells it, or −1. */
  idOf(token: string): number;
  tokenAt(id: number): string;
  /** The ids of one sentence, without markers. */
  encode(sentence: string): Int32Array;
  /** The ids of a text in which each line is a sentence, ready for `scoreIds`. */
  encodeLines(text: string): EncodedLines;
  /** Text as people write it. Sentence markers are left out. */
  decode(ids: Iterable<number>): string;
  /** Whether an id stands for words outside the vocabulary: `<unk>`, or a class of unknown word. */
  isUnknown(id: number): boolean;
}

export interface EncodedLines {
  /** Every line, even a blank one, is ended by `endId`. */
  readonly ids: Int32Array;
  /** For each id, the log₁₀ probability that an unknown word is spelled as this one was; 0 for other tokens. */
  readonly log10Spellings: Float32Array;
}

/** A token's log₁₀ probability, and the state after it. */
export interface Step<State> {
  readonly log10Probability: number;
  readonly state: State;
}

/** Predicts the next token. A state stands for the tokens so far; it never changes, so a decoder may keep many. */
export interface LanguageModel<State = unknown> extends Model {
  readonly family: "language-model";
  readonly vocabulary: TokenVocabulary;
  /** Whether its scores are probabilities. Those of stupid backoff are not, so it has no perplexity. */
  readonly normalized: boolean;
  /** Whether it can use earlier sentences as context. */
  readonly remembersSentences: boolean;
  /** The state at the start of a sentence. */
  start(): State;
  /** After `endId`, the state is that at the start of the next sentence. */
  advance(state: State, id: number): Step<State>;
  /** The probability of every id after `state`, in a new array that the caller may change. */
  distribution(state: State): Float64Array;
  /**
   * The log₁₀ probability of each of `ids`: whole sentences, each ended by `endId`. Each is scored alone, unless
   * `after` is given: then they continue from that state as running text, and the result's state follows the last.
   */
  scoreIds(ids: Int32Array, after?: State): { log10Probabilities: Float32Array; state: State };
}
