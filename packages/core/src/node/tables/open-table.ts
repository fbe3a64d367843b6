import { DataError, quote } from "../../errors";
import { displayName, extensionOf } from "../files/input";
import type { ReaderSettings } from "../readers/options";
import { peek, readText, wholeLines } from "../readers/text-chunks";
import { openDelimitedTable } from "./delimited-table";
import { openFastText, openJsonArray, openJsonLines, openJsonObject } from "./record-table";
import type { Row, Table } from "./table";

const START_LENGTH = 2 ** 16;
const JSON_ARRAY = /^\s*\[\s*([{\]]|\[\s*("|(-?[\d.]+|true|false|null)\s*,))/;
const JSON_OBJECT = /^\s*\{\s*"/;
const JSON_OBJECT_LINES = /^\s*\{.*\}[ \t]*\n\s*\{/;
const JSON_WRAPPER = /:\s*\[\s*\{/;
/** An object whose first value is an object or a list may hold a whole table, and so may one that spans lines. */
const JSON_WHOLE = /^\s*\{([ \t]*\n|\s*"[^"]*"\s*:\s*[{[])/;
const FAST_TEXT = /^\s*(.*\s)?__label__\S/;

export function hasTableExtension(path: string): boolean {
  return [".csv", ".tsv", ".json", ".jsonl", ".ndjson"].includes(extensionOf(path));
}

/** Opens a table in the format that its content shows, hands it to `read`, and closes the file after. */
export async function* withTable<Item>(
  path: string,
  settings: ReaderSettings,
  read: (table: Table) => AsyncIterable<Item>,
  text = readText(path, settings),
): AsyncGenerator<Item> {
  try {
    const { head, complete, all } = await peek(text, (chunks) => chunks.join("").length >= START_LENGTH);
    const start = head.join("") + (complete ? "\n" : "");
    if (complete && start.trim() === "") throw new DataError(`${displayName(path)} is empty`);
    yield* read(await openTable(path, start, all, settings));
  } finally {
    await text.return(undefined);
  }
}

function openTable(
  path: string,
  start: string,
  chunks: AsyncIterable<string>,
  settings: ReaderSettings,
): Promise<Table> {
  const name = displayName(path);
  const lines = wholeLines(chunks, path);
  const keepSource = settings.onSource !== undefined;
  const isObject = JSON_OBJECT.test(start);
  const namedAsLines = [".jsonl", ".ndjson"].includes(extensionOf(path));
  if (JSON_ARRAY.test(start)) return openJsonArray(name, chunks, { wrapped: false, keepSource });
  if (isObject && !JSON_OBJECT_LINES.test(start) && !namedAsLines) {
    if (JSON_WRAPPER.test(start)) return openJsonArray(name, chunks, { wrapped: true, keepSource });
    if (JSON_WHOLE.test(start)) return openJsonObject(name, chunks);
  }
  if (isObject || extensionOf(path).includes("json")) return openJsonLines(name, lines);
  if (FAST_TEXT.test(start.trimStart().split("\n", 1)[0])) return openFastText(name, lines);
  return openDelimitedTable(name, start, lines, settings);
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
