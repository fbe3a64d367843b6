import {
  type Arrays,
  decodeUtf8,
  encodeUtf8,
  LimitError,
  ModelFileError,
  quote,
  savedArray,
  type SavedModel,
} from "@woodchuck/core";

const MAX_CATEGORIES = 4096;
/** In UTF-16 units. It bounds the work for each word. */
const LONGEST_ENTRY = 200;
const MAX_REMEMBERED = 2 ** 16;
const PLACES = ["whole", "first", "inner", "last"];
const MARKS_PER_CATEGORY = 2 * PLACES.length;

/** Spaces are left out, so an entry matches however the text was split: "St. Louis" as two words or as three. */
const keyOf = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, "")
    .replaceAll("’", "'")
    .replaceAll("ς", "σ");

interface Start {
  readonly key: string;
  /** The first entry that begins with the key, or −1. */
  readonly entry: number;
  readonly isLower: boolean;
}

/** Lists of names, by category. It finds every run of words that spells one. */
export class Gazetteer {
  private readonly starts = new Map<string, Start>();

  /** `keys` are sorted, and one that is in several categories is repeated. */
  private constructor(
    readonly categories: readonly string[],
    private readonly keys: readonly string[],
    private readonly categoryOf: Int32Array,
  ) {}

  static fromLists(lists: Readonly<Record<string, readonly string[]>>): Gazetteer {
    const categories = Object.keys(lists);
    if (categories.length > MAX_CATEGORIES)
      throw new LimitError(
        `\`gazetteer\` has ${categories.length} categories, and the limit is ${MAX_CATEGORIES}`,
      );
    // The separator sorts before every letter, and is a space to `keyOf`.
    const lines = categories.flatMap((name, category) =>
      lists[name].flatMap((entry) => {
        const key = keyOf(entry);
        if (key.length > LONGEST_ENTRY)
          throw new LimitError(
            `the \`gazetteer\` entry ${quote(entry)} has over ${LONGEST_ENTRY} characters`,
          );
        return key === "" ? [] : `${key}\t${category}`;
      }),
    );
    const entries = [...new Set(lines)].sort().map((line) => line.split("\t"));
    return new Gazetteer(
      categories,
      entries.map(([key]) => key),
      Int32Array.from(entries, ([, category]) => Number(category)),
    );
  }

  static fromSaved(saved: Pick<SavedModel, "arrays">, categories: readonly string[]): Gazetteer {
    const keys = decodeUtf8(savedArray(saved, "gazetteer.keys", Uint8Array))
      .split("\n")
      .slice(0, -1);
    const categoryOf = savedArray(saved, "gazetteer.categories", Int32Array, keys.length);
    if (categoryOf.some((category) => category < 0 || category >= categories.length))
      throw new ModelFileError("the gazetteer is damaged");
    return new Gazetteer(categories, keys, categoryOf);
  }

  toArrays(): Arrays {
    return {
      "gazetteer.keys": encodeUtf8([...this.keys, ""].join("\n")),
      "gazetteer.categories": this.categoryOf,
    };
  }

  /**
   * Each word's marks, as the character codes of a string. A mark gives the category of a match, the word's
   * place in it, and whether it began in lower case, as "may" and "bill" do.
   */
  mark(words: readonly string[]): string[] {
    const { keys } = this;
    const marks = words.map(() => "");
    const starts = words.map((word) => this.startOf(word));
    for (let first = 0; first < words.length; first++) {
      let { key, entry } = starts[first];
      for (let last = first; entry >= 0; entry = this.seek((key += starts[last].key), entry)) {
        for (let at = entry; keys[at] === key; at++)
          addMarks(
            marks,
            first,
            last,
            1 + MARKS_PER_CATEGORY * this.categoryOf[at] + Number(starts[first].isLower),
          );
        if (++last === words.length || starts[last].key === "") break;
      }
    }
    return marks;
  }

  nameOf(mark: number): string {
    const rest = (mark - 1) % MARKS_PER_CATEGORY;
    const category = this.categories[Math.floor((mark - 1) / MARKS_PER_CATEGORY)];
    return `${category} (${PLACES[rest >> 1]}${rest & 1 ? ", lower case" : ""})`;
  }

  private startOf(word: string): Start {
    if (word.length > 2 * LONGEST_ENTRY) return { key: "", entry: -1, isLower: false };
    let start = this.starts.get(word);
    if (!start) {
      const key = keyOf(word);
      start = { key, entry: key === "" ? -1 : this.seek(key, 0), isLower: /^\p{Ll}/u.test(word) };
      if (this.starts.size >= MAX_REMEMBERED) this.starts.clear();
      this.starts.set(` ${word}`.slice(1), start);
    }
    return start;
  }

  /** The first entry from `low` on that begins with `prefix`, or −1. It is usually near, so the steps start short. */
  private seek(prefix: string, low: number): number {
    const { keys } = this;
    let high = low;
    for (let step = 1; high < keys.length && keys[high] < prefix; step *= 4) {
      low = high + 1;
      high = Math.min(keys.length, high + step);
    }
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (keys[middle] < prefix) low = middle + 1;
      else high = middle;
    }
    return low < keys.length && keys[low].startsWith(prefix) ? low : -1;
  }
}

function addMarks(marks: string[], first: number, last: number, base: number): void {
  for (let word = first; word <= last; word++) {
    const place = first === last ? 0 : word === first ? 1 : word < last ? 2 : 3;
    const mark = String.fromCharCode(base + 2 * place);
    if (!marks[word].includes(mark)) marks[word] += mark;
  }
}
