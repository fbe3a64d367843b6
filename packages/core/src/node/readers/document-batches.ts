import { DataError, quote, quoteList } from "../../errors";
import type { Document } from "../../models";
import { displayName } from "../files/input";
import { ColumnFinder } from "../tables/columns";
import { isKnownHeader } from "../tables/known-header";
import { withTable } from "../tables/open-table";
import { withoutLabelWords } from "../tables/record-table";
import {
  type AddedValue,
  delimitedWriter,
  recordWriter,
  type RowWriter,
  unusedNames,
} from "../tables/row-writers";
import { SourceLines } from "../tables/source-lines";
import type { Table } from "../tables/table";
import { columnList, documentReader } from "./documents";
import { NO_SEPARATOR } from "./label-lists";
import { namesOf, type ReaderSettings, readerSettings, type TextReaderOptions } from "./options";
import { linesOf, peek, readText, wholeLines } from "./text-chunks";
import { isTable } from "./texts";

const LONGEST_HEADER = 2 ** 16;

export interface DocumentBatch {
  /** One for each line or row. */
  readonly documents: readonly Document[];
  /**
   * The batch's part of the table, in its own format, with values added to each row. A row without
   * values is left out. Call it once for every batch, in order. Plain lines do not have it.
   */
  readonly withValues?: (values: readonly (readonly AddedValue[] | undefined)[]) => string;
}

export interface DocumentReaderOptions extends TextReaderOptions {
  /** The names of the columns that `withValues` adds. Without them, a table is only read. */
  addedColumns?: readonly string[];
  /** Adds them to JSON Lines only, and just reads other tables. */
  onlyJsonLines?: boolean;
  /** Whether to take fastText's `__label__` words out of plain lines. */
  skipLabelWords?: boolean;
}

/** Streams the documents of a file for a model to answer, with the means to write the answers beside them. */
export async function* readDocuments(
  path: string,
  { addedColumns, onlyJsonLines, skipLabelWords, ...options }: DocumentReaderOptions = {},
): AsyncGenerator<DocumentBatch> {
  const settings = readerSettings(options);
  const source = new SourceLines();
  let needsMark = false;
  let copiesLines = true;
  const onSource = (text: string, isPlainUtf8: boolean) => {
    needsMark = !isPlainUtf8;
    if (copiesLines) source.add(text);
  };
  const reading = addedColumns ? { ...settings, onSource } : settings;
  const { tabular, text } = await openText(path, reading);
  if (!tabular) {
    copiesLines = false;
    for await (const chunk of wholeLines(text, path)) {
      checkSingleText(path, settings);
      yield { documents: skipLabelWords ? linesOf(chunk).map(withoutLabelWords) : linesOf(chunk) };
    }
    return;
  }
  yield* withTable(path, reading, fromTable, text);

  async function* fromTable(table: Table): AsyncGenerator<DocumentBatch> {
    const columns = new ColumnFinder(table, settings).text();
    settings.note(`${table.name}: text from ${columnList(table, columns)}`);
    const documentOf = documentReader(table, columns, settings);
    const added = onlyJsonLines && table.format !== "json-lines" ? undefined : addedColumns;
    copiesLines = added !== undefined && (table.format === "delimited" || table.format === "json-lines");
    const writer = added && writerFor(table, source, added, options);
    // Output is UTF-8, which a spreadsheet recognises only by a byte-order mark.
    const mark = needsMark && table.format === "delimited" ? "\ufeff" : "";
    if (writer) yield { documents: [], withValues: () => mark + writer.start() };
    for await (const rows of table.batches) {
      yield {
        documents: rows.map(documentOf),
        withValues: writer && ((values) => rows.map((row, index) => writer.row(row, values[index])).join("")),
      };
    }
    if (writer) yield { documents: [], withValues: () => writer.end() };
  }
}

/** A pipe has no name to tell a table by, so its first line is looked at too. */
async function openText(path: string, settings: ReaderSettings) {
  const text = readText(path, settings);
  if (isTable(path, settings)) return { tabular: true, text };
  const { head, all } = await peek(
    text,
    (chunks) => chunks.some((chunk) => chunk.includes("\n")) || chunks.join("").length > LONGEST_HEADER,
  );
  return { tabular: isKnownHeader(head.join("").split("\n", 1)[0], settings), text: all };
}

function checkSingleText(path: string, { preferredColumns }: ReaderSettings): void {
  const fields = namesOf(preferredColumns?.text);
  if (fields.length < 2) return;
  throw new DataError(
    `${displayName(path)} has plain lines, but the model reads ${quoteList(fields)}; give it a table, such as CSV whose first line is ${quote(fields.join())}`,
  );
}

function writerFor(
  table: Table,
  source: SourceLines,
  addedColumns: readonly string[],
  { preferredColumns }: TextReaderOptions,
): RowWriter | undefined {
  if (table.format === "fasttext") return undefined;
  const names = unusedNames(addedColumns, table);
  if (table.delimiter === undefined) return recordWriter(table, source, names);
  const separator = preferredColumns?.labelSeparator ?? NO_SEPARATOR;
  const between = separator === NO_SEPARATOR ? "|" : separator === "space" ? " " : separator;
  return delimitedWriter(table, table.delimiter, source, names, between);
}
