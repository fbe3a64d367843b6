import { DataError, quote } from "@woodchuck/core";
import { displayName, readLines, readModel } from "@woodchuck/core/node";
import type { Misspelling } from "../spelling/errors/rule";
import type { MarkedText } from "../spelling/evaluate";
import { type Speller, spellerLoaders } from "../spelling/speller";
import { readPairTable } from "./misspelling-table";

export function loadSpeller(path: string): Promise<Speller> {
  return readModel(path, spellerLoaders);
}

export interface Misspellings {
  readonly pairs: Misspelling[];
  /** The lines of a file that marks its errors in running text. */
  readonly texts?: MarkedText[];
}

interface Line {
  readonly text: string;
  readonly line: number;
}

const MARK = /<ERR targ=([^<>]*)>([^<>]*)<\/ERR>/g;
/** A line of `wrong->right` or of `right: wrong wrong`. */
const LIST_LINE = /^(?![{[])(?:[^,;\t]+->|[^:,;\t"]+:)/;

/**
 * Reads misspellings in any of five layouts: two columns of a table; `wrong->right`; `right: wrong wrong`;
 * `$right` above its misspellings; or text with `<ERR targ=right> wrong </ERR>`.
 */
export async function readMisspellings(
  path: string,
  options: { encoding?: string; signal?: AbortSignal } = {},
): Promise<Misspellings> {
  const name = displayName(path);
  const lines: Line[] = [];
  for await (const line of readLines(path, options)) lines.push(line);
  if (lines.some(({ text }) => text.includes("<ERR"))) {
    const texts = unwrapped(lines).map((line) => parseMarked(line, name));
    const pairs = texts.flatMap(({ text, errors }) =>
      errors.map(({ start, end, right }) => ({ wrong: text.slice(start, end), right })),
    );
    return { pairs, texts };
  }
  // Excel may start a table with the name of its delimiter, and keeps empty rows as bare delimiters.
  const entries = lines
    .map(({ text, line }) => ({ text: text.trim(), line }))
    .filter(({ text }) => !/^(#|sep=.$|[",;\s]*$)/.test(text));
  const listed = entries.filter(({ text }) => LIST_LINE.test(text)).length;
  let pairs: Misspelling[];
  if (entries.at(0)?.text.startsWith("$")) pairs = parseGroups(entries);
  else if (2 * listed >= entries.length) pairs = parseLists(entries, name);
  else pairs = await readPairTable(path, rejoined(lines));
  if (pairs.length === 0) throw new DataError(`${name} has no misspellings`);
  return { pairs };
}

/** The text again, with its blank lines, as standard input cannot be read twice. */
const rejoined = (lines: readonly Line[]) =>
  lines.map(({ text, line }, at) => "\n".repeat(line - (at > 0 ? lines[at - 1].line : 1)) + text).join("");

/** Joins a line that ends inside a mark to the next. */
function unwrapped(lines: readonly Line[]): Line[] {
  const isOpen = ({ text }: Line) => text.lastIndexOf("<ERR") > text.lastIndexOf("</ERR>");
  return lines.flatMap((line, at) => {
    if (at > 0 && isOpen(lines[at - 1]) && !isOpen(line)) return [];
    return isOpen(line) ? { ...line, text: `${line.text} ${lines.at(at + 1)?.text ?? ""}` } : line;
  });
}

function parseMarked({ text: marked, line }: Line, name: string): MarkedText {
  const errors = [];
  let [text, copied] = ["", 0];
  for (const { 0: whole, 1: right, 2: wrong, index } of marked.matchAll(MARK)) {
    text += marked.slice(copied, index);
    const start = text.length;
    text += wrong.trim();
    errors.push({ start, end: text.length, right: right.trim() });
    copied = index + whole.length;
  }
  text += marked.slice(copied);
  if (/<\/?ERR/.test(text))
    throw new DataError(`${name}, line ${line}: an error must be marked as <ERR targ=right> wrong </ERR>`);
  return { text, errors };
}

function parseGroups(lines: readonly Line[]): Misspelling[] {
  let right = "";
  return lines.flatMap(({ text }) => {
    // This layout writes a space as an underscore.
    const entry = text.replaceAll("_", " ");
    if (!entry.startsWith("$")) return { wrong: entry, right };
    right = entry.slice(1);
    return [];
  });
}

function parseLists(lines: readonly Line[], name: string): Misspelling[] {
  return lines.flatMap(({ text, line }) => {
    // After an arrow, the first of several corrections is taken.
    const arrow = /^(.+?)->([^,;]+)/.exec(text);
    if (arrow) return { wrong: arrow[1].trim(), right: arrow[2].trim() };
    const listed = /^([^:]+):(.+)$/.exec(text);
    if (listed)
      return (listed[2].match(/[^\s,]+/g) ?? []).map((wrong) => ({ wrong, right: listed[1].trim() }));
    throw new DataError(
      `${name}, line ${line}: expected "wrong->right" or "right: wrong wrong", not ${quote(text)}`,
    );
  });
}
