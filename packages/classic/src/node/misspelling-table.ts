import { DataError, quote } from "@woodchuck/core";
import { type Cells, readCells } from "@woodchuck/core/node";
import type { Misspelling } from "../spelling/errors/rule";

const WRONG_HEADER =
  /\b(wrong|typos?|mis ?spel(lings?|led|t)|errors?|incorrect|mistakes?|typed|source|bad)\b/;
/** The later names count only if no column has an earlier one. */
const RIGHT_HEADERS = [
  /\b(right|correct(ed|ions?|ly)?|target|intended|fix(ed)?|good)\b/,
  /\b(words?|spellings?)\b/,
];
/** Rows above a header are titles. */
const LATEST_HEADER = 5;

/** Reads pairs from two columns of CSV, TSV or JSON. */
export async function readPairTable(path: string, text: string): Promise<Misspelling[]> {
  const rows: Cells[] = [];
  for await (const { where, cells } of readCells(path, text)) {
    const trimmed = cells.map((cell) => cell.trim());
    // A lone # heads a column of row numbers, and anything longer is a comment.
    if (trimmed.some(Boolean) && !/^#./.test(trimmed[0])) rows.push({ where, cells: trimmed });
  }
  const headerAt = rows.slice(0, LATEST_HEADER).findIndex(namedColumns);
  const named = headerAt < 0 ? undefined : namedColumns(rows[headerAt]);
  return rows.slice(headerAt + 1).flatMap(({ where, cells }) => {
    if (named && cells.join() === rows[headerAt].cells.join()) return [];
    // Without a header, counts and row numbers are told from words by having no letters.
    const words = named ? named.map((column) => cells[column]) : cells.filter((cell) => /\p{L}/u.test(cell));
    const [wrong, right] = words;
    if (words.length === 2 && wrong && right)
      return named ? { wrong, right } : { wrong, right, eitherWay: true };
    throw new DataError(
      `${where}: expected "wrong,right", not ${quote(cells.join())}${words.length > 2 ? '; with more columns, head those two "wrong" and "right"' : ""}`,
    );
  });
}

function namedColumns({ cells }: Cells): [wrong: number, right: number] | undefined {
  const names = cells.map((cell) => cell.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase());
  const wrong = names.findIndex((name) => WRONG_HEADER.test(name));
  const right = RIGHT_HEADERS.map((header) =>
    names.findIndex((name, column) => column !== wrong && header.test(name)),
  ).find((column) => column >= 0);
  return wrong < 0 || right === undefined ? undefined : [wrong, right];
}
