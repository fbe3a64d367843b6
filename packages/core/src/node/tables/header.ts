import type { ReaderSettings } from "../readers/options";
import type { TextRow } from "./cell-parser";
import { isUsualName, nameKey } from "./column-names";
import { commonest } from "./delimiter";

const MAX_TITLE_ROWS = 20;

/** The number of cells up to the last that holds something. */
export const filledWidth = ({ cells }: TextRow) => cells.findLastIndex((cell) => cell.trim() !== "") + 1;

export const sameCells = (a: TextRow, b: TextRow) =>
  a.cells.every((cell, column) => cell === b.cells[column]);

/** Whether a cell could name a column: a few words, and neither a number nor a sentence. */
const isNameLike = (cell: string) =>
  cell.length <= 40 && cell.trim().split(/\s+/).length <= 4 && !/^[\d\s.,+-]+$|[.!?]$/.test(cell);

/**
 * Finds where a table starts among a file's first rows, below any titles, and whether that row is
 * a header. What tells a header from data is that labels recur down their column and names do not.
 */
export function findHeader(
  rows: readonly TextRow[],
  settings: ReaderSettings,
): { start: number; hasHeader: boolean } {
  const width = commonest(rows.map(filledWidth).filter((cells) => cells > 1)).value;
  const isFull = (row: TextRow) =>
    row.cells.length >= width && row.cells.filter((cell) => cell.trim()).length >= Math.min(2, width);
  const recurs = (row: TextRow, column: number) =>
    row.cells[column].trim() !== "" &&
    rows.some((other) => other.cells[column] === row.cells[column] && !sameCells(row, other));
  const isData = (row: TextRow) => isFull(row) && row.cells.some((_, column) => recurs(row, column));

  const top = rows.slice(0, MAX_TITLE_ROWS);
  const firstFull = Math.max(0, top.findIndex(isFull));
  if (settings.header === "no") return { start: firstFull, hasHeader: false };

  const wanted = [
    settings.textColumn,
    settings.labelColumn,
    ...Object.values(settings.preferredColumns ?? {}),
  ].flatMap((name) => (name && !/^\d+$/.test(name) ? nameKey(name) : []));
  const isName = (cell: string) => isUsualName(cell) || wanted.includes(nameKey(cell));
  const firstData = top.findIndex(isData);
  const names = top.map((row, index) => {
    const count = row.cells.filter((cell, column) => isName(cell) && !recurs(row, column)).length;
    // Further down, one name alone is more likely a short text than a header.
    return count >= 2 || (isFull(row) && (index === firstFull || index < firstData) && !isData(row))
      ? count
      : 0;
  });
  const mostNames = Math.max(...names);
  if (mostNames > 0) return { start: names.indexOf(mostNames), hasHeader: true };

  const aboveData = top.slice(0, Math.max(0, firstData));
  const nameLike = aboveData.findLastIndex((row) => isFull(row) && row.cells.every(isNameLike));
  if (nameLike >= 0) return { start: nameLike, hasHeader: true };
  return { start: firstFull, hasHeader: settings.header === "yes" };
}
