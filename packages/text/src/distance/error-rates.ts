import { DataError, type Given, option, OptionError, type Resolved, resolveOptions } from "@woodchuck/core";
import { traceLevenshtein } from "./levenshtein";
import { DELETE, INSERT, MATCH, OPERATIONS, SUBSTITUTE } from "./moves";

export const errorRateOptions = /* @__PURE__ */ (() => ({
  lowercase: option.flag(false, "fold text to lower case"),
  normalize: option.flag(true, "compose accents (NFC)"),
  stripPunctuation: option.flag(false, "remove punctuation"),
}))();

export type ErrorRateOptions = Given<typeof errorRateOptions>;

export interface ErrorCounts {
  /** How many words or characters the references have. */
  readonly reference: number;
  readonly correct: number;
  readonly substitutions: number;
  readonly deletions: number;
  readonly insertions: number;
}

export interface ErrorRates {
  /** Word errors over reference words. Insertions can take it past 1. */
  readonly wer: number;
  /** The same for code points, with one space between words. */
  readonly cer: number;
  readonly words: ErrorCounts;
  readonly characters: ErrorCounts;
  readonly sentences: number;
  /** Sentences with at least one word error. */
  readonly wrongSentences: number;
}

/** Sums errors over a corpus a sentence at a time, so that it can be streamed. */
export class ErrorRateCounter {
  private readonly settings: Resolved<typeof errorRateOptions>;
  private readonly wordMoves = new Float64Array(OPERATIONS.length);
  private readonly characterMoves = new Float64Array(OPERATIONS.length);
  private sentences = 0;
  private wrongSentences = 0;

  constructor(options: ErrorRateOptions = {}) {
    this.settings = resolveOptions(errorRateOptions, options);
  }

  add(reference: string, hypothesis: string): void {
    if (typeof reference !== "string" || typeof hypothesis !== "string") {
      throw new OptionError("a reference and its hypothesis must be strings");
    }
    const { wordMoves, characterMoves } = this;
    reference = this.clean(reference);
    hypothesis = this.clean(hypothesis);
    traceLevenshtein(reference, hypothesis, (move) => characterMoves[move]++);
    const wordErrors = traceLevenshtein(wordsOf(reference), wordsOf(hypothesis), (move) => wordMoves[move]++);
    if (wordErrors > 0) this.wrongSentences++;
    this.sentences++;
  }

  rates(): ErrorRates {
    const words = countsOf(this.wordMoves);
    const characters = countsOf(this.characterMoves);
    if (words.reference === 0) throw new DataError("the reference has no words, so there is no error rate");
    const { sentences, wrongSentences } = this;
    return { wer: rateOf(words), cer: rateOf(characters), words, characters, sentences, wrongSentences };
  }

  private clean(text: string): string {
    const { lowercase, normalize, stripPunctuation } = this.settings;
    if (lowercase) text = text.toLowerCase();
    if (normalize) text = text.normalize("NFC");
    if (stripPunctuation) text = text.replace(/\p{P}/gu, "");
    // Lone spaces are not matched, so tidy text is not copied.
    return text.replace(/[\s\x85]{2,}|[^\S ]|\x85/g, " ").trim();
  }
}

const wordsOf = (text: string) => (text === "" ? [] : text.split(" "));

const countsOf = (moves: Float64Array): ErrorCounts => ({
  reference: moves[MATCH] + moves[SUBSTITUTE] + moves[DELETE],
  correct: moves[MATCH],
  substitutions: moves[SUBSTITUTE],
  deletions: moves[DELETE],
  insertions: moves[INSERT],
});

const rateOf = ({ substitutions, deletions, insertions, reference }: ErrorCounts) =>
  (substitutions + deletions + insertions) / reference;

/** Word and character error rates: all the errors of a corpus over the length of all its references. */
export function errorRates(
  references: string | readonly string[],
  hypotheses: string | readonly string[],
  options: ErrorRateOptions = {},
): ErrorRates {
  const expected = [references].flat();
  const found = [hypotheses].flat();
  if (expected.length !== found.length) {
    throw new DataError(`there are ${expected.length} references but ${found.length} hypotheses`);
  }
  const counter = new ErrorRateCounter(options);
  expected.forEach((reference, index) => counter.add(reference, found[index]));
  return counter.rates();
}
