import { DataError, quote } from "@woodchuck/core";
import { displayName, readLines, readModel } from "@woodchuck/core/node";
import type { Misspelling } from "../spelling/errors/rule";
import type { MarkedText } from "../spelling/evaluate";
import { type Speller, spellerLoaders } from "../spelling/speller";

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
const WRONG_HEADER = /^(wrong|typo|misspelling|misspell?(ed|t)|error|incorrect)$/i;
const RIGHT_HEADER = /^(right|correct|correction|word|target|intended)$/i;

/**
 * Reads misspellings in any of five layouts: `wrong,right` in two columns; `wrong->right`; `right: wrong wrong`;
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
  const pairs = entries.at(0)?.text.startsWith("$") ? parseGroups(entries) : parsePairs(entries, name);
  if (pairs.length === 0) throw new DataError(`${name} has no misspellings`);
  return { pairs };
}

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

function parsePairs(lines: readonly Line[], name: string): Misspelling[] {
  let isReversed = false;
  return lines.flatMap(({ text, line }, row) => {
    const cells = text
      .split(/->|[\t,;]/)
      .map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"))
      .filter(Boolean);
    const listed = /^([^:]+):(.+)$/.exec(text);
    if (listed)
      return (listed[2].match(/[^\s,]+/g) ?? []).map((wrong) => ({ wrong, right: listed[1].trim() }));
    // After an arrow, the first of several corrections is taken.
    if (cells.length < 2 || (cells.length > 2 && !text.includes("->"))) {
      throw new DataError(
        `${name}, line ${line}: expected "wrong,right", "wrong->right" or "right: wrong wrong", not ${quote(text)}`,
      );
    }
    const [first, second] = cells;
    if (row === 0) {
      isReversed = RIGHT_HEADER.test(first) && WRONG_HEADER.test(second);
      if (isReversed || (WRONG_HEADER.test(first) && RIGHT_HEADER.test(second))) return [];
    }
    return isReversed ? { wrong: second, right: first } : { wrong: first, right: second };
  });
}
