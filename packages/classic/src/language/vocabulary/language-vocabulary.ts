import {
  DataError,
  type EncodedLines,
  ModelFileError,
  type SavedModel,
  SENTENCE_END,
  StringTable,
  type TokenVocabulary,
  UNKNOWN,
  wordsFromSaved,
  wordsToArrays,
} from "@woodchuck/core";
import { type Preprocessor, preprocessorFromSaved } from "@woodchuck/text";
import { END_ID, MARKERS, START_ID, UNKNOWN_CLASSES, UNKNOWN_ID, unknownClassOf } from "./special-tokens";
import { SpellingModel } from "./spelling-model";

/** A service meets new words for ever, so they are forgotten once they take this much room. */
const MOST_UNKNOWN_BYTES = 2 ** 21;

/** A language model's tokens: `<unk>`, `<s>`, `</s>`, any classes of unknown word, and then the words. */
export class LanguageVocabulary implements TokenVocabulary {
  readonly size: number;
  readonly unknownId = UNKNOWN_ID;
  readonly startId = START_ID;
  readonly endId = END_ID;
  private readonly firstWord: number;
  /** The words, and after them the unknown ones met lately, whose spelling is needed. */
  private seen: StringTable;
  private spelling: SpellingModel | undefined;

  /** `words` must start as `newWords` gives it. */
  constructor(
    readonly words: StringTable,
    readonly preprocessor: Preprocessor,
  ) {
    const holds = (tokens: readonly string[], first: number) =>
      tokens.every((token, at) => first + at < words.size && words.at(first + at) === token);
    if (!holds(MARKERS, 0)) throw new ModelFileError("the word list lacks the sentence markers");
    this.size = words.size;
    this.firstWord = MARKERS.length + (holds(UNKNOWN_CLASSES, MARKERS.length) ? UNKNOWN_CLASSES.length : 0);
    this.seen = this.knownWords();
  }

  /** A table that holds the special tokens, for the words to be added to. */
  static newWords(unknownClasses = false): StringTable {
    const words = new StringTable();
    for (const token of unknownClasses ? [...MARKERS, ...UNKNOWN_CLASSES] : MARKERS) words.add(token);
    return words;
  }

  static fromSaved(saved: SavedModel): LanguageVocabulary {
    return new LanguageVocabulary(wordsFromSaved(saved), preprocessorFromSaved(saved));
  }

  /** What a model spreads among its own settings and arrays. */
  toSaved(): Pick<SavedModel, "settings" | "arrays"> {
    const { settings, arrays } = this.preprocessor.toSaved();
    return { settings, arrays: { ...arrays, ...wordsToArrays(this.words) } };
  }

  get hasUnknownClasses(): boolean {
    return this.firstWord > MARKERS.length;
  }

  /** The options that shape its tokens, as they were settled, for a model's provenance. */
  get options(): Record<string, unknown> {
    return { ...this.preprocessor.settings, rareClass: undefined, unknownClasses: this.hasUnknownClasses };
  }

  idOf(token: string): number {
    const id = this.seen.idOf(token);
    return id < this.size ? id : UNKNOWN;
  }

  tokenAt(id: number): string {
    if (!(Number.isInteger(id) && id >= 0 && id < this.size))
      throw new DataError(`no token has the id ${id}; the ids run from 0 to ${this.size - 1}`);
    return this.words.at(id);
  }

  isUnknown(id: number): boolean {
    return id < this.firstWord && id !== START_ID && id !== END_ID;
  }

  encode(sentence: string): Int32Array {
    return this.settle(this.preprocessor.encode(checked(sentence), this.growingWords(), true).view().slice());
  }

  encodeLines(text: string): EncodedLines {
    const ids = this.preprocessor.encodeLines(checked(text), this.growingWords()).view().slice();
    const log10Spellings = new Float32Array(ids.length);
    return { ids: this.settle(ids, log10Spellings), log10Spellings };
  }

  decode(ids: Iterable<number>): string {
    const kept = Array.from(ids).filter((id) => id !== START_ID && id !== END_ID);
    return this.preprocessor.join(kept.map((id) => this.tokenAt(id)));
  }

  /** Turns ids in `seen` into the vocabulary's. */
  private settle(ids: Int32Array, log10Spellings?: Float32Array): Int32Array {
    const { size, seen, firstWord } = this;
    const { bytes, offsets } = seen.toArrays();
    for (let at = 0; at < ids.length; at++) {
      const id = ids[at];
      if (id >= firstWord && id < size) continue;
      if (id === SENTENCE_END) {
        ids[at] = END_ID;
        continue;
      }
      if (id >= size) ids[at] = this.hasUnknownClasses ? unknownClassOf(seen.at(id)) : UNKNOWN_ID;
      else if (id <= END_ID) ids[at] = UNKNOWN_ID;
      if (!log10Spellings) continue;
      this.spelling ??= new SpellingModel(this.words, firstWord);
      // A literal <unk> hides a word, which was spelled somehow.
      log10Spellings[at] =
        id < size
          ? this.spelling.log10Typical
          : this.spelling.log10Probability(bytes.subarray(offsets[id], offsets[id + 1]));
    }
    return ids;
  }

  private growingWords(): StringTable {
    const unknownBytes = this.seen.toArrays().bytes.length - this.words.toArrays().bytes.length;
    if (unknownBytes > MOST_UNKNOWN_BYTES) this.seen = this.knownWords();
    return this.seen;
  }

  /** Shares the words' arrays until it grows. */
  private knownWords(): StringTable {
    const { bytes, offsets } = this.words.toArrays();
    return StringTable.fromArrays(bytes, offsets);
  }
}

function checked(text: string): string {
  if (typeof text !== "string") throw new DataError(`a text must be a string, not ${typeof text}`);
  return text;
}
