import {
  type Checksum,
  IntList,
  option,
  pickOptions,
  type Resolved,
  resolveOptions,
  type StringTable,
  Utf8Buffer,
} from "@woodchuck/core";
import type { Scanner } from "../tokenizers/scanner";
import { scanners, tokenizerOption } from "../tokenizers/tokenize";
import { redact } from "./redact";

/** The preprocessing options, with the defaults that a kind of model wants. */
export function preprocessingOptions(defaults: { lowercase: boolean; redact: boolean }) {
  return {
    tokenizer: tokenizerOption,
    lowercase: option.flag(defaults.lowercase, "fold text to lower case"),
    normalize: option.flag(true, "compose accents (NFC) and straighten apostrophes"),
    redact: option.flag(
      defaults.redact,
      "replace e-mail addresses and runs of five or more digits with class tokens",
    ),
  };
}

const schema = /* @__PURE__ */ preprocessingOptions({ lowercase: false, redact: false });

export type Preprocessing = Resolved<typeof schema>;

const NEWLINE = 0x0a;

/** Turns text into word ids in the same way for training and for use. A model saves its `settings`. */
export class Preprocessor {
  readonly settings: Preprocessing;
  private readonly scan: Scanner;
  private readonly utf8 = new Utf8Buffer();
  private readonly spans = new IntList();
  private readonly ids = new IntList();

  constructor(settings: Partial<Preprocessing> = {}) {
    this.settings = resolveOptions(schema, settings);
    this.scan = scanners[this.settings.tokenizer];
  }

  /** A preprocessor from a trainer's options, which hold others too. */
  static fromOptions(options: Preprocessing): Preprocessor {
    return new Preprocessor(pickOptions(schema, options));
  }

  normalize(text: string): string {
    const { settings } = this;
    if (settings.lowercase) text = text.toLowerCase();
    if (settings.normalize) text = text.normalize("NFC").replaceAll("’", "'");
    return settings.redact ? redact(text) : text;
  }

  /**
   * The ids of a text's tokens in `words`; the list is reused by the next call. With `learning`,
   * new words are added and the text goes into that checksum. Without, they are `UNKNOWN`.
   */
  encode(text: string, words: StringTable, learning?: Checksum): IntList {
    this.load(text, learning);
    return this.encodeRange(0, this.utf8.length, words, learning !== undefined);
  }

  /** Learns from a passage as `encode` does, a line at a time. */
  encodeLines(passage: string, words: StringTable, learning: Checksum, onLine: (ids: IntList) => void): void {
    const bytes = this.load(passage, learning).bytes.subarray(0, this.utf8.length);
    for (let start = 0; start < bytes.length;) {
      const end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
      onLine(this.encodeRange(start, end, words, true));
      start = end;
    }
  }

  private load(text: string, checksum?: Checksum): Utf8Buffer {
    const utf8 = this.utf8.write(this.normalize(text));
    checksum?.update(utf8.bytes.subarray(0, utf8.length));
    return utf8;
  }

  private encodeRange(start: number, end: number, words: StringTable, grow: boolean): IntList {
    const { utf8, spans, ids } = this;
    spans.clear();
    ids.clear();
    this.scan(utf8.bytes, start, end, spans);
    const { items, length } = spans;
    for (let span = 0; span < length; span += 2)
      ids.push(words.lookUp(utf8, items[span], items[span + 1], grow));
    return ids;
  }
}
