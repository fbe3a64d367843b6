import {
  type Arrays,
  type Checksum,
  IntList,
  pickOptions,
  resolveOptions,
  type SavedModel,
  type StringTable,
  UNKNOWN,
  Utf8Buffer,
  type VocabularyOptions,
} from "@woodchuck/core";
import { alignCharacters } from "../normalization/alignment";
import { RARE_TOKEN } from "../normalization/classes";
import { applyNormalization } from "../normalization/normalize";
import type { Scanner, Spellings } from "../tokenizers/scanner";
import { checkText, scannerFor, scanTokens, type Token } from "../tokenizers/tokenize";
import { type Preprocessing, preprocessingOptions } from "./options";
import { keepingClassTokens, redact, redactAligned } from "./redact";
import { TypeCache } from "./type-cache";
import { type WordStep, wordStepsFor } from "./word-steps";

const schema = /* @__PURE__ */ preprocessingOptions({ lowercase: false, redact: false });

const NEWLINE = 0x0a;
const RETURN = 0x0d;
const MOST_TYPES_IN_TRAINING = 2 ** 22;

/** A tokenizer as a preprocessor uses it. One that was learned has arrays to save with the model. */
export interface Splitter {
  readonly scan: Scanner;
  toArrays?(): Arrays;
}

/**
 * Turns text into words in the same way for training and for use: it normalises characters, redacts,
 * splits, and then rewrites each token. A model saves its `settings` and `toArrays()`.
 */
export class Preprocessor {
  readonly settings: Preprocessing;
  private readonly scan: Scanner;
  private readonly step: WordStep | undefined;
  private readonly rewritten: TypeCache<string> | undefined;
  private cached: { ids: TypeCache<number>; words: StringTable; size: number | undefined } | undefined;
  private readonly utf8 = new Utf8Buffer();
  private readonly spans = new IntList();
  private readonly spellings: Spellings = new Map();
  private readonly ids = new IntList();

  /** A `splitter` takes the place of the tokenizer that `given` names. */
  constructor(
    given: Partial<Preprocessing> = {},
    private readonly splitter?: Splitter,
  ) {
    const settings = (this.settings = resolveOptions(schema, given));
    const scan = splitter?.scan ?? scannerFor(settings);
    const cutsWords =
      splitter !== undefined || settings.tokenizer === "chars" || settings.pattern !== undefined;
    this.scan = settings.redact && cutsWords ? keepingClassTokens(scan) : scan;
    this.step = wordStepsFor(settings);
    this.rewritten = this.step && new TypeCache(this.step);
  }

  /** A preprocessor from a trainer's options, which hold others too. */
  static fromOptions(options: object): Preprocessor {
    return new Preprocessor(pickOptions(schema, options));
  }

  static fromSaved(saved: SavedModel): Preprocessor {
    return Preprocessor.fromOptions(saved.settings);
  }

  toArrays(): Arrays {
    return this.splitter?.toArrays?.() ?? {};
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

  /** A single word, such as a query, as a vocabulary would hold it. It is not split. */
  word(word: string): string {
    const normal = this.normalize(word).replace(/^ (?=.)|(?<=.) $/g, "");
    return this.step ? this.step(normal) : normal;
  }

  /** The finished tokens of a text. Offsets index the text as it was given. */
  tokenize(text: string): Token[] {
    checkText(text);
    const { settings, rewritten } = this;
    const normalize = (part: string) => applyNormalization(part, settings);
    const normal = normalize(text);
    const alignments = normal === text ? [] : [alignCharacters(text, normalize)];
    const tokens = scanTokens(settings.redact ? redactAligned(normal, alignments) : normal, this.scan);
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
   * The ids of a text's tokens in `words`; the list is reused by the next call. With `learning`, new
   * words are added and the text goes into that checksum. Without, they are rare or `UNKNOWN`.
   */
  encode(text: string, words: StringTable, learning?: Checksum): IntList {
    this.load(text, learning);
    const ids = this.encodeRange(0, this.utf8.length, words, learning !== undefined);
    if (this.settings.rareClass && !learning) {
      const rare = words.idOf(RARE_TOKEN);
      for (let at = 0; at < ids.length; at++) if (ids.items[at] === UNKNOWN) ids.items[at] = rare;
    }
    return ids;
  }

  /** Learns from a passage as `encode` does, a line at a time. */
  encodeLines(passage: string, words: StringTable, learning: Checksum, onLine: (ids: IntList) => void): void {
    const bytes = this.load(passage, learning).bytes.subarray(0, this.utf8.length);
    for (let start = 0; start < bytes.length;) {
      const newline = bytes.indexOf(NEWLINE, start);
      const end = newline < 0 ? bytes.length : newline;
      onLine(this.encodeRange(start, end > start && bytes[end - 1] === RETURN ? end - 1 : end, words, true));
      start = end + 1;
    }
  }

  /** Lets go of what training cached, which a finished model should not keep alive. */
  forget(): void {
    this.cached = undefined;
  }

  private load(text: string, checksum?: Checksum): Utf8Buffer {
    const utf8 = this.utf8.write(this.normalize(text));
    checksum?.update(utf8.bytes.subarray(0, utf8.length));
    return utf8;
  }

  private encodeRange(start: number, end: number, words: StringTable, grow: boolean): IntList {
    const { utf8, spans, spellings, ids } = this;
    spans.clear();
    ids.clear();
    this.scan(utf8.bytes, start, end, spans, spellings);
    if (this.step || spellings.size > 0) return this.encodeRewritten(words, grow);
    const { items, length } = spans;
    for (let span = 0; span < length; span += 2)
      ids.push(words.lookUp(utf8, items[span], items[span + 1], grow));
    return ids;
  }

  /** The ids of the scanned tokens, when they are not all spelled as in the text. */
  private encodeRewritten(words: StringTable, grow: boolean): IntList {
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
    return ids;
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
