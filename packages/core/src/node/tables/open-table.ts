import { DataError, quote } from "../../errors";
import { displayName, extensionOf } from "../files/input";
import type { ReaderSettings } from "../readers/options";
import { peek, readText, wholeLines } from "../readers/text-chunks";
import { openDelimitedTable } from "./delimited-table";
import { openFastText, openJson, openJsonLines } from "./record-table";
import type { Row, Table } from "./table";

const START_LENGTH = 2 ** 16;
const JSON_ARRAY = /^\s*\[\s*([{\]]|\[\s*")/;
const JSON_OBJECT = /^\s*\{\s*"/;
const JSON_OBJECT_LINES = /^\s*\{.*\}[ \t]*\n\s*\{/;
const JSON_WRAPPER = /:\s*\[\s*\{/;
const FAST_TEXT = /^\s*(.*\s)?__label__\S/;

export function hasTableExtension(path: string): boolean {
  return [".csv", ".tsv", ".json", ".jsonl", ".ndjson"].includes(extensionOf(path));
}

/** Opens a table in the format that its content shows, hands it to `read`, and closes the file after. */
export async function* withTable<Item>(
  path: string,
  settings: ReaderSettings,
  read: (table: Table) => AsyncIterable<Item>,
): AsyncGenerator<Item> {
  const text = readText(path, settings);
  try {
    const { head, complete, all } = await peek(text, (chunks) => chunks.join("").length >= START_LENGTH);
    const start = head.join("") + (complete ? "\n" : "");
    const name = displayName(path);
    if (complete && start.trim() === "") throw new DataError(`${name} is empty`);
    const lines = wholeLines(all, path);
    const isObject = JSON_OBJECT.test(start);
    if (JSON_ARRAY.test(start)) yield* read(await openJson(name, all, false));
    else if (isObject && !JSON_OBJECT_LINES.test(start) && JSON_WRAPPER.test(start))
      yield* read(await openJson(name, all, true));
    else if (isObject || extensionOf(path).includes("json")) yield* read(await openJsonLines(name, lines));
    else if (FAST_TEXT.test(start.trimStart().split("\n", 1)[0]))
      yield* read(await openFastText(name, lines));
    else yield* read(await openDelimitedTable(name, start, lines, settings));
  } finally {
    await text.return(undefined);
  }
}

/** A cell as text. A list of one counts as its item. */
export function cellText(table: Table, row: Row, column: number): string {
  const cell = row.cells[column];
  if (typeof cell === "string") return cell;
  return valueText(table, row, column, Array.isArray(cell) && cell.length < 2 ? (cell[0] ?? null) : cell);
}

/** A value from a cell as text. JSON's numbers and booleans count as text, and `null` as empty. */
export function valueText(table: Table, row: Row, column: number, value: unknown): string {
  if (typeof value === "string") return value;
  if (value === null) return "";
  if (value !== undefined && typeof value !== "object") return JSON.stringify(value);
  const fault =
    value === undefined ? "is missing" : `holds ${Array.isArray(value) ? "a list" : "an object"}, not text`;
  throw new DataError(`${table.where(row.line)}: column ${quote(table.columns[column])} ${fault}`);
}
