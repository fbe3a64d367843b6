import { DataError } from "../../errors";
import { displayName, listFiles } from "../files/input";
import { ColumnFinder } from "../tables/columns";
import { hasTableExtension, withTable } from "../tables/open-table";
import { columnList, joinedText } from "./documents";
import { type ReaderSettings, readerSettings, type TextReaderOptions } from "./options";
import { linesOf, readText, type TextOptions, wholeLines } from "./text-chunks";

/** Whether a file is read as a table, and not as plain text. */
export const isTable = (path: string, settings: TextReaderOptions) =>
  settings.textColumn !== undefined || hasTableExtension(path);

/**
 * Streams a corpus as passages of many lines each, from plain text, folders of files, and the text
 * column of tables.
 */
export async function* readCorpus(
  paths: string | readonly string[],
  options: TextReaderOptions = {},
): AsyncGenerator<string> {
  const settings = readerSettings(options);
  for (const path of [paths].flat()) {
    let empty = true;
    for (const file of await listFiles([path])) {
      const passages = isTable(file, settings)
        ? readTextColumn(file, settings)
        : wholeLines(readText(file, settings), file, true);
      for await (const passage of passages) {
        const text = typeof passage === "string" ? passage : passage.join("\n");
        empty &&= text.trim() === "";
        yield text;
      }
    }
    if (empty) throw new DataError(`${displayName(path)} is empty`);
  }
}

/** Streams a file's texts in batches: one for each line of plain text, blank or not, or for each row of a table. */
export async function* readTexts(path: string, options: TextReaderOptions = {}): AsyncGenerator<string[]> {
  const settings = readerSettings(options);
  if (isTable(path, settings)) yield* readTextColumn(path, settings);
  else yield* readPlainLines(path, settings);
}

/** Streams a file's lines in batches, whatever its name. */
export async function* readPlainLines(path: string, options: TextOptions = {}): AsyncGenerator<string[]> {
  for await (const chunk of wholeLines(readText(path, options), path)) yield linesOf(chunk);
}

function readTextColumn(path: string, settings: ReaderSettings): AsyncGenerator<string[]> {
  return withTable(path, settings, async function* (table) {
    const columns = new ColumnFinder(table, settings).text();
    settings.note(`${table.name}: text from ${columnList(table, columns)}`);
    const textOf = joinedText(table, columns);
    for await (const rows of table.batches) yield rows.map(textOf);
  });
}
