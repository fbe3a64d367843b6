import { DataError, indices, OptionError, quote, quoteList } from "@woodchuck/core";
import { parseTag } from "../../spans/schemes";
import { cellsOf, type Dialect, dialectOf, padTo } from "./cells";
import { filled, shareOf } from "./format";
import type { ReaderSettings } from "./options";

/** Where a file with a word on each row keeps what. Columns count from 0. */
export interface Layout extends Dialect {
  readonly conllu: boolean;
  readonly width: number;
  readonly names: readonly string[];
  readonly hasHeader: boolean;
  /** Whether a row's last cells may be empty, as under a spreadsheet's heading for notes. */
  readonly padded: boolean;
  readonly word: number;
  /** Absent if the file is read for its words alone. */
  readonly tag?: number;
  readonly features: readonly number[];
  /** A column whose value changes, or is given, where a sentence starts. Blank rows then mean nothing. */
  readonly sentence?: number;
  /** What the first rows have in their last column, which tells the word `#` from a comment. */
  readonly lastCells: ReadonlySet<string>;
}

const CONLLU_NAMES = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"];
const WORD_NAME = /^(?:words?|tokens?|forms?|text)$/i;
const TAG_NAME = /^(?:(?:ner|bio|iob)[ _-]?)?(?:tags?|labels?)$|^(?:ner|entity|bio|iob)$/i;
const OTHER_NAME = /^(?:[ux]?pos|chunk)(?:[ _-]?tags?)?$/i;
const MISTYPED_TAG = /^(?:[o0]$|[bies][-_ ])/i;
const SENTENCE_NAME = /^sent(?:ence)?[ _-]?(?:#|id|idx|index|no|num|number)?$/i;

export const DOCUMENT_START = "-DOCSTART-";

/** With `needsTags` off, no tag column is looked for, except in CoNLL-U. */
export function layoutOf(
  name: string,
  lines: readonly string[],
  conllu: boolean,
  settings: ReaderSettings,
  needsTags = true,
): Layout {
  const sample = filled(lines.slice(0, 2000)).filter((line) => !line.trimStart().startsWith("#"));
  const dialect = conllu ? { delimiter: "\t", quoted: false } : dialectOf(sample, settings.delimiter);
  const all = sample
    .map((line) => cellsOf(line, dialect))
    .filter((row) => row.length > 0 && row[0] !== DOCUMENT_START);
  const usual = conllu ? CONLLU_NAMES.length : commonest(all.map(({ length }) => length));
  const padded =
    !conllu && settings.header !== "no" && headsSheet(all.at(0) ?? [], dialect) && all[0].length >= usual;
  const width = padded ? all[0].length : usual;
  const rows = all.map((row) => (padded ? padTo(width, row) : row)).filter(({ length }) => length === width);
  if (needsTags && width === 1 && dialect.delimiter !== " " && all.some(({ length }) => length === 2))
    throw new DataError(`most words of ${name} have no tag; write O for a word that is in no span`);
  if (!conllu && (width < (needsTags ? 2 : 1) || rows.length < all.length / 2))
    throw new DataError(
      `${name} holds no tagged words that can be read: expected CoNLL-U, a word and its tag on each row, word/TAG lines, or JSON records`,
    );
  const hasHeader = !conllu && startsWithHeader(rows, settings);
  const body = rows.slice(Number(hasHeader));
  const numbers = Array.from(indices(width), (column) => String(column + 1));
  const names = conllu ? CONLLU_NAMES : hasHeader ? rows[0] : numbers;

  const find = (flag: string, wanted: string) => {
    const byName = names.findIndex((one) => one.toLowerCase() === wanted.toLowerCase());
    const column = byName < 0 ? numbers.indexOf(wanted) : byName;
    if (column >= 0) return column;
    throw new OptionError(`\`${flag}\`: ${name} has no column ${quote(wanted)}; it has ${quoteList(names)}`);
  };
  const named = (pattern: RegExp) =>
    hasHeader ? orNone(names.findIndex((one) => pattern.test(one))) : undefined;
  const { wordColumn, tagColumn, featureColumns = [] } = settings;
  const isNumbered = width > 2 && repeatsNumbers(body);
  // Where blank lines part the sentences, the numbers may be those of documents.
  const hasBlanks = /\S\n\s*\n\S/.test(lines.slice(0, 2000).join("\n"));
  const sentence = named(SENTENCE_NAME) ?? (isNumbered && !hasBlanks ? 0 : undefined);
  const afterNumbers = conllu || sentence === 0 || isNumbered || (width > 2 && countsWords(body)) ? 1 : 0;
  const word = wordColumn === undefined ? (named(WORD_NAME) ?? afterNumbers) : find("wordColumn", wordColumn);
  const last = word === width - 1 ? width - 2 : width - 1;
  const usualTag = conllu ? names.indexOf("upos") : (named(TAG_NAME) ?? last);
  const tag =
    !needsTags && !conllu ? undefined : tagColumn === undefined ? usualTag : find("tagColumn", tagColumn);
  const features = featureColumns.map((wanted) => find("featureColumns", wanted));
  if (tag === word) throw new OptionError(`the words and the tags of ${name} cannot be the same column`);
  if (tag !== undefined && features.includes(tag))
    throw new OptionError(`\`featureColumns\` names the column of the tags, ${quote(names[tag])}`);
  if (needsTags && !conllu && shareOf(body, (row) => row[word].split(" ").length > 2) > 0.7)
    throw new DataError(
      `${name} has a whole text on each row; a tagger needs a word on each row, or JSON Lines such as {"tokens": [...], "tags": [...]}`,
    );
  const lastCells = new Set(body.map((row) => row[width - 1]));
  return { ...dialect, conllu, width, names, hasHeader, padded, word, tag, features, sentence, lastCells };
}

/** Whether a row names the words and the tags of a table in which cells can be empty. */
export const headsSheet = (row: readonly string[], { delimiter }: Dialect) =>
  delimiter !== " " && row.some((cell) => WORD_NAME.test(cell)) && row.some((cell) => TAG_NAME.test(cell));

const orNone = (index: number) => (index < 0 ? undefined : index);

function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).at(0)?.[0] ?? 0;
}

/** Whether the first column numbers the words of each sentence. */
const countsWords = (rows: readonly string[][]) =>
  rows.length > 1 &&
  rows.every(([id], at) => id === "0" || id === "1" || Number(id) === Number(rows[at - 1]?.[0]) + 1);

/** Whether it numbers the sentences. */
const repeatsNumbers = (rows: readonly string[][]) =>
  rows.every(([id]) => /^\d+$/.test(id)) &&
  rows.filter(([id], at) => id === rows[at - 1]?.[0]).length >= rows.length / 2;

function startsWithHeader([first, ...rest]: readonly string[][], settings: ReaderSettings): boolean {
  const { header, wordColumn, tagColumn, featureColumns = [] } = settings;
  if (header !== "auto") return header === "yes";
  const given = [wordColumn, tagColumn, ...featureColumns].filter((name) => name && !/^\d+$/.test(name));
  if (first.some((cell) => given.some((name) => name?.toLowerCase() === cell.toLowerCase()))) return true;
  const isUnique = (column: number) => rest.every((row) => row[column] !== first[column]);
  const namesColumn = (cell: string, column: number) =>
    [TAG_NAME, OTHER_NAME, SENTENCE_NAME].some((pattern) => pattern.test(cell)) && isUnique(column);
  if (first.some((cell) => WORD_NAME.test(cell)) && first.some(namesColumn)) return true;
  // Whatever it is called, it is the only row with no span tag.
  const last = first.length - 1;
  return (
    !parseTag(first[last]) &&
    !MISTYPED_TAG.test(first[last]) &&
    rest.every((row) => parseTag(row[last])) &&
    rest.some((row) => row[last].length > 2)
  );
}
