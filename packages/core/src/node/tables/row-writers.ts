import { DataError, quote } from "../../errors";
import { nameKey } from "./column-names";
import { csvCell, formulaGuard } from "./formulas";
import { objectSource } from "./json-source";
import type { SourceLines } from "./source-lines";
import type { Row, Table } from "./table";

/** A value that is added to a row. A list is an array in JSON, and one cell elsewhere. */
export type AddedValue = string | number | null | readonly string[] | readonly number[];

/** Writes a table out again with values added to each row. */
export interface RowWriter {
  start(): string;
  /** Without values, the row is left out. */
  row(row: Row, values: readonly AddedValue[] | undefined): string;
  end(): string;
}

/** The names, all with the same suffix if the table already has one of them. */
export function unusedNames(names: readonly string[], { columns }: Table): string[] {
  const taken = new Set(columns.map(nameKey));
  for (let number = 1; ; number++) {
    const numbered = names.map((name) => (number === 1 ? name : `${name}_${number}`));
    if (!numbered.some((name) => taken.has(nameKey(name)))) return numbered;
  }
}

/** Splits off a line's end, which the last line of a file may lack. */
function partLineEnd(source: string, fallback: string): [body: string, lineEnd: string] {
  const lineEnd = ["\r\n", "\n", "\r"].find((end) => source.endsWith(end));
  return lineEnd ? [source.slice(0, -lineEnd.length), lineEnd] : [source, fallback];
}

/** Copies CSV and its like, with the titles and blank rows between its rows, and appends cells. No formula stays one. */
export function delimitedWriter(
  { columns, header }: Table,
  delimiter: string,
  source: SourceLines,
  names: readonly string[],
  listSeparator: string,
): RowWriter {
  let lineEnd = "\n";
  const guard = formulaGuard(delimiter);
  const cellOf = (value: AddedValue) => {
    if (typeof value === "number") return String(value);
    const list = (items: readonly unknown[]) =>
      typeof items[0] === "number" ? JSON.stringify(items) : items.join(listSeparator);
    const text = typeof value === "string" ? value : list(value ?? []);
    return csvCell(text, delimiter[0]);
  };
  const row: RowWriter["row"] = ({ line, cells }, values) => {
    const before = guard(source.takeUpTo(line));
    let next = line + 1;
    for (const cell of cells as string[]) if (cell.includes("\n")) next += cell.split("\n").length - 1;
    let body: string;
    [body, lineEnd] = partLineEnd(source.takeUpTo(next), lineEnd);
    if (!values) return before;
    // Rows may lack their last cells or have empty ones to spare, and the added cells must line up.
    for (let width = cells.length; width > columns.length; width--)
      body = body.slice(0, body.lastIndexOf(delimiter));
    const gap = delimiter.repeat(Math.max(0, columns.length - cells.length) + 1);
    return before + guard(body) + gap + values.map(cellOf).join(delimiter) + lineEnd;
  };
  return {
    start: () => (header ? row(header, names) : ""),
    row,
    end: () => guard(source.takeUpTo(Infinity)),
  };
}

/** Copies JSON Lines or a JSON array, and appends fields. */
export function recordWriter(table: Table, source: SourceLines, names: readonly string[]): RowWriter {
  const quotedNames = names.map((name) => JSON.stringify(name));
  const extended = (record: string, line: number, values: readonly AddedValue[]) => {
    const sources = values.map((value) => JSON.stringify(value));
    if (record.startsWith("[")) return `${record.slice(0, -1)},${sources.join()}]`;
    // The names were chosen from the first records, and a later one may have more fields.
    const clash = names.find(
      (name, index) =>
        record.includes(quotedNames[index]) && Object.hasOwn(JSON.parse(record) as object, name),
    );
    if (clash !== undefined)
      throw new DataError(`${table.where(line)} already has a field ${quote(clash)}; rename it`);
    const added = objectSource(names.map((name, index) => [name, sources[index]]));
    return /^\{\s*\}/.test(record) ? added : `${record.slice(0, -1)},${added.slice(1)}`;
  };
  if (table.format === "json") {
    let count = 0;
    return {
      start: () => "[",
      row: (row, values) =>
        values ? `${count++ > 0 ? "," : ""}\n${extended(row.source ?? "{}", row.line, values)}` : "",
      end: () => "\n]\n",
    };
  }
  const row: RowWriter["row"] = ({ line }, values) => {
    const record = source.takeUpTo(line + 1).trim();
    return values ? `${extended(record, line, values)}\n` : "";
  };
  return { start: () => "", row, end: () => "" };
}
