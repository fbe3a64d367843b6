import { createWordKernel } from "#text-runtime";
import {
  type Checksum,
  IntList,
  OptionError,
  pickOptions,
  resolveOptions,
  type SavedModel,
  SENTENCE_END,
  type StringTable,
  UNKNOWN,
  Utf8Buffer,
  type VocabularyOptions,
} from "@woodchuck/core";
import { alignCharacters } from "../normalization/alignment";
import { RARE_TOKEN } from "../normalization/classes";
import { applyNormalization } from "../normalization/normalize";
import type { PhraseEncoder } from "../phrases/phrase-encoder";
import type { Phrases } from "../phrases/phrases";
import type { Scanner, Spellings } from "../tokenizers/scanner";
import { checkText, scannerFor, scanTokens, type Token } from "../tokenizers/tokenize";
import { scanWords } from "../tokenizers/words";
import { foldAscii } from "./ascii";
import { joinWords } from "./join-words";
import { findMarker, UNKNOWN_MARKER } from "./markers";
import { type Preprocessing, preprocessingOptions } from "./options";
import { keepingClassTokens, redact, redactAligned } from "./redact";
import type { Subwords } from "./subwords";
import { TypeCache } from "./type-cache";
import type { WordKernel } from "./word-kernel";
import { type WordStep, wordStepsFor } from "./word-steps";

const schema = /* @__PURE__ */ preprocessingOptions({ lowercase: false, redact: false });

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const MOST_TYPES_IN_TRAINING = 2 ** 22;

/**
 * Turns text into words in the same way for training and for use: it normalises characters, redacts,
 * splits, rewrites each token, and joins phrases. A model saves what `toSaved` gives among its own settings and arrays.
 */
export class Preprocessor {
  readonly settings: Preprocessing;
  private readonly splitter: Scanner | Subwords;
  private readonly step: WordStep | undefined;
  private readonly rewritten: TypeCache<string> | undefined;
  private cached: { ids: TypeCache<number>; words: StringTable; size: number | undefined } | undefined;
  private kernel: WordKernel | undefined;
  private phraseEncoder: PhraseEncoder | undefined;
  private readonly utf8 = new Utf8Buffer();
  private readonly spans = new IntList();
  private readonly spellings: Spellings = new Map();
  private readonly ids = new IntList();
  /** Whether the last text was ASCII, so that the next is worth trying as such. */
  private expectsAscii = true;
  private mayHaveMarkers = false;

  /** With `readsMarkers`, encoding keeps `<unk>` whole and skips `<s>` and `</s>`, as language models need. */
  constructor(
    given: Partial<Preprocessing> = {},
    private readonly readsMarkers = false,
    readonly phrases?: Phrases,
  ) {
    const settings = (this.settings = resolveOptions(schema, given));
    if (settings.redact && typeof settings.tokenizer !== "string")
      settings.tokenizer = settings.tokenizer.redacted();
    const { tokenizer, pattern } = settings;
    if (typeof tokenizer === "string") {
      const scan = scannerFor(tokenizer, pattern);
      this.splitter =
        settings.redact && (tokenizer === "chars" || pattern !== undefined) ? keepingClassTokens(scan) : scan;
      this.step = wordStepsFor(settings);
    } else if (pattern !== undefined || settings.numberClass || settings.stemmer !== "none") {
      throw new OptionError(
        "a BPE `tokenizer` gives parts of words, so it cannot go with `pattern`, `numberClass` or `stemmer`",
      );
    } else this.splitter = tokenizer.subwords();
    this.rewritten = this.step && new TypeCache(this.step);
  }

  /** A preprocessor from a trainer's options, which hold others too. */
  static fromOptions(options: object, readsMarkers = false, phrases?: Phrases): Preprocessor {
    return new Preprocessor(pickOptions(schema, options), readsMarkers, phrases);
  }

  withPhrases(phrases: Phrases): Preprocessor {
    return new Preprocessor(this.settings, this.readsMarkers, phrases);
  }

  toSaved(): Pick<SavedModel, "settings" | "arrays"> {
    const { tokenizer } = this.settings;
    const own = this.readsMarkers ? { ...this.settings, readsMarkers: true } : this.settings;
    if (typeof tokenizer === "string") return { settings: own, arrays: this.phrases?.toArrays() ?? {} };
    const { settings, arrays } = tokenizer.toSaved();
    return { settings: { ...own, ...settings, tokenizer: "bpe" }, arrays };
  }

  /** With `rareClass`, adds the word that stands for those left out. A word seen once is always rare. */
  vocabularyOptions(options: VocabularyOptions): VocabularyOptions {
    if (!this.settings.rareClass) return options;
    return { ...options, minCount: Math.max(2, options.minCount ?? 2), unknownWord: RARE_TOKEN };
  }

  /** The text as the tokenizer sees it. */
  normalize(text: string): string {
    text = applyNormalization(text, this.settings);
    return this.settings.redact ? redact(text) : text;
  }

  /** A single word, such as a query, as a vocabulary would hold it. It is not split, unless it is a phrase. */
  word(word: string): string {
    const phrase = this.phrases?.spell(word, (text) => this.split(text));
    if (phrase !== undefined) return phrase;
    const normal = this.normalize(word).replace(/^ (?=.)|(?<=.) $/g, "");
    if (typeof this.splitter === "object") return this.splitter.tokenOf(normal) ?? word;
    return this.step ? this.step(normal) : normal;
  }

  /** The text behind one of this preprocessor's words, without a BPE tokenizer's marks. */
  textOf(word: string): string {
    return typeof this.splitter === "object" ? this.splitter.textOf([word]) : word;
  }

  /** Running text from this preprocessor's words. */
  join(words: readonly string[]): string {
    return typeof this.splitter === "object" ? this.splitter.textOf(words) : joinWords(words, this.settings);
  }

  /** The finished tokens of a text. Offsets index the text as it was given. */
  tokenize(text: string): Token[] {
    return this.phrases ? this.phrases.joinTokens(this.split(text)) : this.split(text);
  }

  private split(text: string): Token[] {
    checkText(text);
    const { settings, rewritten, splitter } = this;
    const normalize = (part: string) => applyNormalization(part, settings);
    const normal = normalize(text);
    const alignments = normal === text ? [] : [alignCharacters(text, normalize)];
    const seen = settings.redact ? redactAligned(normal, alignments) : normal;
    const tokens = typeof splitter === "object" ? splitter.tokenize(seen) : scanTokens(seen, splitter);
    if (!rewritten && alignments.length === 0) return tokens;
    alignments.reverse();
    return tokens.map(({ text: word, start, end }) => {
      for (const alignment of alignments) {
        start = alignment.startOf(start);
        end = alignment.endOf(end);
      }
      return { text: rewritten ? rewritten.get(word) : word, start, end };
    });
  }

  /**
   * The ids of a text's tokens in `words`; the list is reused by the next call. New words
   * are added if `grow`, and else are rare or `UNKNOWN`. The text, as it is split, goes into `checksum`.
   */
  encode(text: string, words: StringTable, grow = false, checksum?: Checksum): IntList {
    const { ids, utf8 } = this;
    this.load(text);
    checksum?.update(utf8.bytes.subarray(0, utf8.length));
    this.encodeRange(0, utf8.length, words, grow);
    if (this.settings.rareClass && !grow) {
      const rare = words.idOf(RARE_TOKEN);
      for (let at = 0; at < ids.length; at++) if (ids.items[at] === UNKNOWN) ids.items[at] = rare;
    }
    return ids;
  }

  /** Encodes a passage and grows `words`, as `encode` does, with `SENTENCE_END` after each line. */
  encodeLines(passage: string, words: StringTable): IntList {
    this.load(passage);
    const bytes = this.utf8.bytes.subarray(0, this.utf8.length);
    for (let start = 0; start < bytes.length;) {
      const newline = bytes.indexOf(NEWLINE, start);
      const end = newline < 0 ? bytes.length : newline;
      this.encodeRange(start, end > start && bytes[end - 1] === RETURN ? end - 1 : end, words, true);
      this.ids.push(SENTENCE_END);
      start = end + 1;
    }
    return this.ids;
  }

  /** Lets go of what training cached, which a finished model should not keep alive. */
  forget(): void {
    this.cached = this.kernel = this.phraseEncoder = undefined;
  }

  /** Starts on a new text, and leaves it in `utf8` as `normalize` would give it. */
  private load(text: string): void {
    const { utf8, settings } = this;
    this.ids.clear();
    if (this.expectsAscii && utf8.write(text).length === text.length) {
      // Only case and redaction change ASCII, and their order makes no difference.
      const lowercase = settings.lowercase || settings.foldCase;
      const mayBePrivate = (lowercase || settings.redact) && foldAscii(utf8, lowercase);
      const redacted = settings.redact && mayBePrivate ? redact(text) : text;
      if (redacted !== text) foldAscii(utf8.write(redacted), lowercase);
    } else {
      const normal = this.normalize(text);
      this.expectsAscii = utf8.write(normal).length === normal.length;
      text = normal;
    }
    this.mayHaveMarkers = this.readsMarkers && text.includes("<");
  }

  /** Appends to `ids`. */
  private encodeRange(start: number, end: number, words: StringTable, grow: boolean): void {
    if (!this.phrases) return this.encodeWords(start, end, words, grow);
    if (!this.phraseEncoder || this.phraseEncoder.isFull) this.phraseEncoder = this.phrases.encoder();
    const first = this.ids.length;
    this.encodeWords(start, end, this.phraseEncoder.types, true);
    this.phraseEncoder.finish(this.ids, first, words, grow);
  }

  private encodeWords(start: number, end: number, words: StringTable, grow: boolean): void {
    while (this.mayHaveMarkers) {
      const marker = findMarker(this.utf8.bytes, start, end, this.settings.tokenizer === "whitespace");
      if (!marker) break;
      if (marker.start > start) this.encodeUnmarked(start, marker.start, words, grow);
      if (marker.isUnknown) this.ids.push(grow ? words.add(UNKNOWN_MARKER) : words.idOf(UNKNOWN_MARKER));
      start = marker.end;
    }
    this.encodeUnmarked(start, end, words, grow);
  }

  private encodeUnmarked(start: number, end: number, words: StringTable, grow: boolean): void {
    const { utf8, spans, spellings, ids, splitter } = this;
    if (typeof splitter === "object") return splitter.encode(utf8, start, end, words, grow, ids);
    const isPlain = splitter === scanWords && !this.step;
    if (isPlain && (this.kernel ??= createWordKernel())?.encode(utf8, start, end, words, grow, ids)) return;
    spans.clear();
    splitter(utf8.bytes, start, end, spans, spellings);
    if (this.step || spellings.size > 0) return this.encodeRewritten(words, grow);
    words.lookUpAll(utf8, spans, grow, ids);
  }

  /** The ids of the scanned tokens, when they are not all spelled as in the text. */
  private encodeRewritten(words: StringTable, grow: boolean): void {
    const { utf8, spellings, ids, step } = this;
    const cache = step && this.idCache(step, words, grow);
    const { items, length } = this.spans;
    for (let span = 0; span < length; span += 2) {
      const spelling = spellings.size > 0 ? spellings.get(span) : undefined;
      if (spelling !== undefined) ids.push(grow ? words.add(spelling) : words.idOf(spelling));
      else if (cache) ids.push(cache.lookUp(utf8, items[span], items[span + 1]));
      else ids.push(words.lookUp(utf8, items[span], items[span + 1], grow));
    }
    if (spellings.size > 0) spellings.clear();
  }

  /** Leads from a token straight to its id. One that was unknown may not be, once the table has grown. */
  private idCache(step: WordStep, words: StringTable, grow: boolean): TypeCache<number> {
    const size = grow ? undefined : words.size;
    if (this.cached?.words !== words || this.cached.size !== size) {
      const ids = grow
        ? new TypeCache((token) => words.add(step(token)), MOST_TYPES_IN_TRAINING)
        : new TypeCache((token) => words.idOf(step(token)));
      this.cached = { ids, words, size };
    }
    return this.cached.ids;
  }
}
