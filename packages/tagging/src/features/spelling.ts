import { IntList, type StringTable, Utf8Buffer } from "@woodchuck/core";
import { NONE } from "./type-table";

/** Longer words are read as their two ends, so that no word costs more than this. */
const LONGEST = 64;
const NON_ASCII = /[^\0-\x7f]/;

/** Classes of character outside ASCII. The three scripts of Japanese say much about a word, so each has its own. */
const CLASSES: readonly (readonly [RegExp, string])[] = [
  [/[\p{Lu}\p{Lt}]/u, "X"],
  [/\p{Ll}/u, "x"],
  [/\p{N}/u, "d"],
  [/[\p{M}\p{Cf}]/u, ""],
  [/\p{sc=Han}/u, "H"],
  [/\p{sc=Hiragana}/u, "h"],
  [/[\p{sc=Katakana}ー]/u, "k"],
  [/\p{L}/u, "a"],
  [/\p{Extended_Pictographic}|\p{Emoji_Modifier}|\p{Regional_Indicator}/u, "e"],
];
const classCache = new Map<number, number>();

/** The code point that stands for a character in a shape, or −1 for a mark that belongs to the one before. */
function classOf(point: number): number {
  if (point >= 97 && point <= 122) return 120;
  if (point >= 65 && point <= 90) return 88;
  if (point >= 48 && point <= 57) return 100;
  if (point < 128) return point;
  let found = classCache.get(point);
  if (found === undefined) {
    const character = String.fromCodePoint(point);
    const symbol = CLASSES.find(([pattern]) => pattern.test(character))?.[1] ?? character;
    if (classCache.size >= 2 ** 16) classCache.clear();
    classCache.set(point, (found = symbol.codePointAt(0) ?? -1));
  }
  return found;
}

/** The word's classes of character, with each run cut to `longestRun`: "McD-12" gives "XxX-d" for 1. */
export function shapeOf(word: string, longestRun: number): string {
  let shape = "";
  for (let at = 0, last = -1, run = 0; at < word.length; at++) {
    const point = word.codePointAt(at) ?? 0;
    if (point > 0xffff) at++;
    const symbol = classOf(point);
    if (symbol < 0) continue;
    run = symbol === last ? run + 1 : 1;
    last = symbol;
    if (run <= longestRun) shape += symbol < 128 ? String.fromCharCode(symbol) : String.fromCodePoint(symbol);
  }
  return shape;
}

/** The form in which words are compared: composed, and of bounded length. */
export function canonical(word: string): string {
  const composed = NON_ASCII.test(word) ? word.normalize("NFC") : word;
  if (composed.length <= LONGEST) return composed;
  const points = Array.from(composed);
  return points.length <= LONGEST
    ? composed
    : [...points.slice(0, LONGEST / 2), ...points.slice(-LONGEST / 2)].join("");
}

export const lowerOf = (word: string) => canonical(word).toLowerCase();

/** One word's letters, whose pieces are looked up by their bytes without making a string of each. */
export class Letters {
  /** In code points. */
  length = 0;
  private readonly text = new Utf8Buffer();
  private readonly starts = new IntList();
  private readonly spans = new IntList();
  private readonly ids = new IntList();
  /** Where the id of each piece that was asked for is to go. */
  private readonly lists: IntList[] = [];
  private readonly places = new IntList();

  read(word: string): void {
    const { bytes, length } = this.text.write(word);
    const starts = this.starts.resize(length + 1);
    let count = 0;
    for (let at = 0; at < length; at++) if ((bytes[at] & 0xc0) !== 0x80) starts[count++] = at;
    starts[(this.length = count)] = length;
  }

  /**
   * Appends `NONE` to `list`. Unless the word is too short, `lookUp` puts in its place the id of the code points
   * from `start` up to `end`.
   */
  askFor(start: number, end: number, list: IntList): void {
    list.push(NONE);
    if (start < 0 || end > this.length || start === end) return;
    this.spans.push(this.starts.items[start]);
    this.spans.push(this.starts.items[end]);
    this.lists[this.places.length] = list;
    this.places.push(list.length - 1);
  }

  /** Finds the pieces all at once, which is quicker than one by one. */
  lookUp(table: StringTable, grow: boolean): void {
    const { spans, ids, lists, places } = this;
    table.lookUpAll(this.text, spans, grow, ids);
    for (let at = 0; at < ids.length; at++) lists[at].items[places.items[at]] = ids.items[at];
    spans.length = ids.length = places.length = 0;
  }
}
