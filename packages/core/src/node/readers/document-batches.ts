import { DataError, quote, quoteList } from "../../errors";
import type { Document } from "../../models";
import { displayName } from "../files/input";
import { ColumnFinder } from "../tables/columns";
import { withMissingTexts } from "../tables/missing-texts";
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
import { openText } from "./open-text";
import { namesOf, type ReaderSettings, readerSettings, type TextReaderOptions } from "./options";
import { linesOf, wholeLines } from "./text-chunks";

export interface DocumentBatch {
  /** One for each line or row. */
  readonly documents: readonly Document[];
  /** With `keepLineEnds`, what ended each of the plain lines. The rows of a table do not have it. */
  readonly lineEnds?: readonly string[];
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
  keepLineEnds?: boolean;
}

/** Streams the documents of a file for a model to answer, with the means to write the answers beside them. */
export async function* readDocuments(
  path: string,
  { addedColumns, onlyJsonLines, skipLabelWords, keepLineEnds, ...options }: DocumentReaderOptions = {},
): AsyncGenerator<DocumentBatch> {
  const settings = readerSettings(options);
  const source = new SourceLines();
  let needsMark = false;
  let copiesLines = true;
  let lineEnds: string[] | undefined = keepLineEnds ? [] : undefined;
  const onSource = (text: string, isPlainUtf8: boolean) => {
    if (lineEnds) for (const [end] of text.matchAll(/\r\n?|\n/g)) lineEnds.push(end);
    needsMark = !isPlainUtf8;
    if (copiesLines) source.add(text);
  };
  const reading = addedColumns || keepLineEnds ? { ...settings, onSource } : settings;
  const { tabular, text } = await openText(path, reading);
  if (!tabular) {
    copiesLines = false;
    for await (const chunk of wholeLines(text, path)) {
      checkSingleText(path, settings);
      const lines = linesOf(chunk);
      yield {
        documents: skipLabelWords ? lines.map(withoutLabelWords) : lines,
        lineEnds: lineEnds?.splice(0, lines.length),
      };
    }
    return;
  }
  lineEnds = undefined;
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
    for await (const rows of withMissingTexts(table, columns, settings.note)) {
      yield {
        documents: rows.map(documentOf),
        withValues: writer && ((values) => rows.map((row, index) => writer.row(row, values[index])).join("")),
      };
    }
    if (writer) yield { documents: [], withValues: () => writer.end() };
  }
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
