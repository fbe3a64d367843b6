import { OptionError } from "@woodchuck/core";
import { parseCells } from "@woodchuck/core/node";
import { shareOf } from "./format";

/** How a row is cut into cells. A space as `delimiter` stands for any run of spaces and tabs. */
export interface Dialect {
  readonly delimiter: string;
  /** Whether a cell may be in quotes, as spreadsheets write it. In CoNLL a quotation mark is a word. */
  readonly quoted: boolean;
}

const BLANKS = /[ \t]+/;
const NAMED: Readonly<Record<string, string>> = { tab: "\t", "\\t": "\t", space: " " };

export function dialectOf(rows: readonly string[], given?: string): Dialect {
  const parts = (mark: string) => shareOf(rows, (row) => row.trim().includes(mark)) > 0.8;
  const endInTabs = shareOf(rows, (row) => row.includes("\t")) > 0.8;
  // A mark that is on nearly every row is no word.
  const found = ["\t", ";", ",", " ", "|"].find(parts) ?? (endInTabs ? "\t" : " ");
  const delimiter = given === undefined ? found : Object.hasOwn(NAMED, given) ? NAMED[given] : given;
  if (delimiter.length !== 1) throw new OptionError('`delimiter` must be one character, "tab" or "space"');
  if (delimiter !== "\t") return { delimiter, quoted: delimiter !== " " };
  const cells = rows.flatMap((row) => row.split("\t")).filter((cell) => cell.includes('"'));
  const wellQuoted = cells.every((cell) => /^"(?:[^"]|"")+"$/.test(cell));
  return { delimiter, quoted: wellQuoted && (cells.length > rows.length / 2 || cells.includes('""""')) };
}

/** A row's cells, trimmed and without the empty ones at its end. A blank row has none. */
export function cellsOf(line: string, { delimiter, quoted }: Dialect): string[] {
  const bySpaces = delimiter === " " || (delimiter === "\t" && !line.includes("\t"));
  let cells = bySpaces ? line.trim().split(BLANKS) : line.split(delimiter);
  if (quoted && line.includes('"')) {
    const { rows, badRow } = parseCells(`${line}\n`, delimiter, true);
    if (badRow === undefined && rows.length === 1) cells = rows[0];
  }
  // A cell of nothing but a no-break or an ideographic space is a word.
  for (let at = 0; at < cells.length; at++) cells[at] = cells[at].trim() || cells[at].replaceAll(" ", "");
  while (cells.length > 0 && cells[cells.length - 1].trim() === "") cells.pop();
  return cells;
}

/** Gives a row back the empty cells at its end. */
export function padTo(width: number, cells: string[]): string[] {
  while (cells.length < width) cells.push("");
  return cells;
}

export function joinCells(cells: readonly string[], { delimiter, quoted }: Dialect): string {
  const needsQuotes = (cell: string) => quoted && (cell.includes(delimiter) || cell.includes('"'));
  return cells.map((cell) => (needsQuotes(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(delimiter);
}
