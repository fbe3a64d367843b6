import { type Given, LimitError, option, OptionError, resolveOptions, type Source } from "@woodchuck/core";
import { checkText } from "../tokenizers/tokenize";
import { englishWords } from "./english";
import { keyOf, type Lexicon, lexiconOf } from "./lexicon";
import { scanSentences, type Sentence } from "./scan";

export const splitOptions = {
  lines: option.flag(false, "end a sentence at every line end, and not only at blank lines"),
};

export type SplitOptions = Given<typeof splitOptions>;

const MAX_SENTENCE_LENGTH = 2 ** 25;

/** Splits text into sentences, by rules and a lexicon. */
export class SentenceSplitter {
  protected constructor(protected readonly lexicon: Lexicon) {}

  /** The splitter for English, with any further abbreviations, written with or without their last period. */
  static english(abbreviations: readonly string[] = []): SentenceSplitter {
    return new SentenceSplitter(lexiconOf(englishWords)).withAbbreviations(abbreviations);
  }

  withAbbreviations(abbreviations: readonly string[]): SentenceSplitter {
    if (!Array.isArray(abbreviations) || !abbreviations.every((word) => typeof word === "string"))
      throw new OptionError("abbreviations must be a list of strings");
    const added = abbreviations.map((word) => keyOf(word.trim()).replace(/\.$/, "")).filter(Boolean);
    const { lexicon } = this;
    return new SentenceSplitter({ ...lexicon, abbreviations: new Set([...lexicon.abbreviations, ...added]) });
  }

  /** The sentences of a text, without the white space around them. */
  split(text: string, options?: SplitOptions): Sentence[] {
    checkText(text);
    return scanSentences(text, this.lexicon, options ? resolveOptions(splitOptions, options).lines : false);
  }

  /** Splits a text that arrives in pieces, cut anywhere. Offsets count from the start of the first piece. */
  async *splitStream(pieces: Source<string>, options?: SplitOptions): AsyncGenerator<Sentence[]> {
    let [open, offset, held] = ["", 0, 0];
    const placed = ({ text, start, end }: Sentence) => ({ text, start: offset + start, end: offset + end });
    for await (const piece of pieces) {
      open += piece;
      // Waiting for the text to double keeps the work linear when a sentence spans many pieces.
      if (open.length < 2 * held) continue;
      const sentences = this.split(open, options);
      // The last boundary depends on the word after it, which may be cut short.
      const settled = sentences.splice(-2)[0]?.start ?? open.length;
      if (sentences.length > 0) yield sentences.map(placed);
      open = open.slice(settled);
      offset += settled;
      held = open.length;
      if (held > MAX_SENTENCE_LENGTH) {
        throw new LimitError(
          `no sentence ends within ${MAX_SENTENCE_LENGTH / 2} characters; if each line is one, set \`lines\``,
        );
      }
    }
    yield this.split(open, options).map(placed);
  }
}

let english: SentenceSplitter | undefined;

/** Splits text into sentences with the built-in English abbreviations. */
export function splitSentences(text: string, options?: SplitOptions): Sentence[] {
  return (english ??= SentenceSplitter.english()).split(text, options);
}
