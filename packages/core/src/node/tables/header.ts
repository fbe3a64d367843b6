import { namesOf, type ReaderSettings } from "../readers/options";
import type { TextRow } from "./cell-parser";
import { isUsualName, nameKey } from "./column-names";
import { commonest } from "./delimiter";

const MAX_TITLE_ROWS = 20;

/** The number of cells up to the last that holds something. */
export const filledWidth = ({ cells }: TextRow) => cells.findLastIndex((cell) => cell.trim() !== "") + 1;

export const sameCells = (a: TextRow, b: TextRow) =>
  a.cells.every((cell, column) => cell === b.cells[column]);

/** A number, a date or a time. */
export const isFigure = (cell: string) => /^[+-]?\d[\d\s.,:/TZ+-]*$/.test(cell);

/** Whether a cell could name a column: a few words, and neither a figure nor a sentence. */
const isNameLike = (cell: string) =>
  cell.length <= 40 && cell.split(/\s+/).length <= 3 && !isFigure(cell) && !/[.!?。]$/.test(cell);

/** Where a table starts among a file's first rows, below any titles. `hasHeader` is absent if that is unclear. */
export function findHeader(
  rows: readonly TextRow[],
  settings: ReaderSettings,
): { start: number; hasHeader?: boolean } {
  const width = commonest(rows.map(filledWidth).filter((cells) => cells > 1)).value;
  const isFull = (row: TextRow) =>
    row.cells.length >= width && row.cells.filter((cell) => cell.trim()).length >= Math.min(2, width);
  const top = rows.slice(0, MAX_TITLE_ROWS);
  const start = Math.max(0, top.findIndex(isFull));
  if (settings.header === "no") return { start, hasHeader: false };

  const wanted = [
    settings.textColumn,
    settings.labelColumn,
    settings.preferredColumns?.text,
    settings.preferredColumns?.label,
  ].flatMap((names) => namesOf(names).flatMap((name) => [name, ...name.split(",")]));
  const wantedKeys = wanted.flatMap((name) => (name && !isFigure(name) ? nameKey(name) : []));
  const names = top.map((row, index) => {
    const isName = (cell: string, column: number) =>
      (isUsualName(cell) || wantedKeys.includes(nameKey(cell))) && !recurs(row, column, rows);
    const count = row.cells.filter(isName).length;
    // Further down, one name alone is more likely a short text than a header.
    return count >= 2 || index === start ? count : 0;
  });
  if (Math.max(...names) > 0) return { start: names.indexOf(Math.max(...names)), hasHeader: true };

  // A title that happens to hold the delimiter is told by the gap below it.
  const gaps = top.slice(start + 1, start + 3).map((row, index) => row.line - top[start + index].line > 1);
  if (
    gaps[0] &&
    gaps[1] === false &&
    isHeader(rows.slice(start)) !== false &&
    isHeader(rows.slice(start + 1))
  ) {
    return { start: start + 1, hasHeader: true };
  }
  return { start, hasHeader: settings.header === "yes" || isHeader(rows.slice(start)) };
}

function recurs(row: TextRow, column: number, rows: readonly TextRow[]): boolean {
  const cell = row.cells[column];
  return cell.trim() !== "" && rows.some((other) => other.cells[column] === cell && !sameCells(row, other));
}

/** Judges a first row by how its cells stand out from the columns below them. */
function isHeader([first, ...others]: readonly TextRow[]): boolean | undefined {
  const cells = first.cells.map((cell) => cell.trim());
  const below = others.filter((row) => !sameCells(first, row));
  const columns = cells.map((_, column) =>
    below.map((row) => row.cells[column]?.trim() ?? "").filter(Boolean),
  );
  // pandas numbers the columns that have no names.
  if (/^,?0,1(,\d+)*$/.test(cells.join())) return true;
  if (
    cells.some(
      (cell, column) =>
        cell !== "" && !isFigure(cell) && columns[column].length > 1 && columns[column].every(isFigure),
    )
  )
    return true;
  if (cells.some((_, column) => recurs(first, column, below))) return false;

  const labelColumns = [...cells.keys()].filter(
    (column) => cells[column] !== "" && isClosedSet(columns[column]),
  );
  const dwarfsLabels = (column: number) =>
    columns[column].every((label) => cells[column].length > 2 * label.length + 10);
  if (labelColumns.some(dwarfsLabels)) return true;
  if (!cells.every(isNameLike)) return false;
  return labelColumns.length > 0 || undefined;
}

/** Whether a new value would be a surprise: almost none has occurred only once. */
function isClosedSet(values: readonly string[]): boolean {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return (
    values.length >= 4 && [...counts.values()].filter((count) => count === 1).length <= 0.02 * values.length
  );
}
