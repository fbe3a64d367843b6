import { Checksum, IntList, StringTable, withRoom } from "@woodchuck/core";
import { Preprocessor } from "../preprocessing/preprocessor";
import { keyOf } from "./lexicon";

const FIELDS = [
  "withPeriod",
  "withoutPeriod",
  /** With a period, before a small letter or a comma: inside a sentence. */
  "continued",
  /** With a period, before a number. */
  "beforeNumber",
  /** With a period, before a capital on a word that mostly has none: at the end of a sentence. */
  "ended",
  "lower",
  "capitalAfterStop",
  "capitalAfterOrdinal",
  "capitalInside",
] as const;

/** How often a word was met in each setting. */
export type Usage = Record<(typeof FIELDS)[number], number>;

const [
  WITH_PERIOD,
  WITHOUT_PERIOD,
  CONTINUED,
  BEFORE_NUMBER,
  ENDED,
  LOWER,
  AFTER_STOP,
  AFTER_ORDINAL,
  INSIDE,
] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

// The shape of a token, as bits.
const IS_LOWER = 1;
const IS_CAPITAL = 2;
const IS_NUMBER = 4;
const IS_ORDINAL = 8;
const HAS_PERIOD = 16;
const HAS_COMMA = 32;
const HAS_STOP = 64;
const IS_OPENED = 128;

/** Of a longer token, such as a URL, only the last character matters. */
const MAX_WORD = 32;
const TOKEN = /^([^\p{L}\p{N}]*)(.*[\p{L}\p{M}\p{N}])?(.*)$/su;

/** Counts how each word of a corpus stands to periods and capitals, in one pass. */
export class UsageCounter {
  readonly words = new StringTable();
  readonly checksum = new Checksum();
  tokens = 0;
  periods = 0;
  private counts = new Float64Array(0);
  private readonly preprocessor = new Preprocessor({
    tokenizer: "whitespace",
    normalize: "none",
    straightenQuotes: false,
  });
  // Each different run between spaces is taken apart once, into the start of its word's counts and a shape.
  private readonly spellings = new StringTable();
  private readonly rows = new IntList();
  private readonly shapes = new IntList();
  private lastRow = 0;
  private lastShape = HAS_STOP;

  add(passage: string): void {
    const { items, length } = this.preprocessor.encode(passage, this.spellings, true, this.checksum);
    while (this.rows.length < this.spellings.size) this.analyse(this.spellings.at(this.rows.length));
    const { counts } = this;
    const [rows, shapes] = [this.rows.items, this.shapes.items];
    let { lastRow, lastShape } = this;
    for (let at = 0; at < length; at++) {
      const row = rows[items[at]];
      const shape = shapes[items[at]];
      counts[row + (shape & HAS_PERIOD ? WITH_PERIOD : WITHOUT_PERIOD)]++;
      if (shape & HAS_PERIOD) this.periods++;
      if (shape & IS_LOWER) counts[row + LOWER]++;
      else if (shape & IS_CAPITAL && !(shape & IS_OPENED))
        counts[row + (lastShape & IS_ORDINAL ? AFTER_ORDINAL : lastShape & HAS_STOP ? AFTER_STOP : INSIDE)]++;
      if (lastShape & HAS_PERIOD) {
        if (lastShape & HAS_COMMA || shape & IS_LOWER) counts[lastRow + CONTINUED]++;
        else if (shape & IS_NUMBER) counts[lastRow + BEFORE_NUMBER]++;
        else if (shape & IS_CAPITAL && counts[row + LOWER] > counts[row + INSIDE]) counts[lastRow + ENDED]++;
      }
      lastRow = row;
      lastShape = shape;
    }
    this.tokens += length;
    [this.lastRow, this.lastShape] = [lastRow, lastShape];
  }

  /** The words that ever met a period or followed a stop. No other can enter a lexicon. */
  *candidates(): Generator<[word: string, usage: Usage]> {
    const { counts } = this;
    for (let id = 0, row = 0; id < this.words.size; id++, row += FIELDS.length) {
      if (counts[row + WITH_PERIOD] + counts[row + AFTER_STOP] + counts[row + AFTER_ORDINAL] < 2) continue;
      const usage = {} as Usage;
      FIELDS.forEach((field, column) => (usage[field] = counts[row + column]));
      yield [this.words.at(id), usage];
    }
  }

  private analyse(token: string): void {
    const [, before = "", word = "", after = ""] =
      TOKEN.exec(token.length > MAX_WORD ? token.slice(-1) : token) ?? [];
    let shape = /^\p{Ll}/u.test(word) ? IS_LOWER : /^\p{Lu}/u.test(word) ? IS_CAPITAL : 0;
    if (/^\p{N}/u.test(word)) shape |= /^\d\d?\.$/.test(token) ? IS_NUMBER | IS_ORDINAL : IS_NUMBER;
    if (before !== "") shape |= IS_OPENED;
    if (/^\.(?!\.)/.test(after)) shape |= HAS_PERIOD;
    if (/[,;:]/.test(after)) shape |= HAS_COMMA;
    else if (/[.!?…]/.test(before + after)) shape |= HAS_STOP;
    this.rows.push(FIELDS.length * this.words.add(keyOf(word)));
    this.shapes.push(shape);
    this.counts = withRoom(this.counts, FIELDS.length * this.words.size);
  }
}
