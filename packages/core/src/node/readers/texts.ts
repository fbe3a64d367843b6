import { DataError } from "../../errors";
import { displayName, listFiles } from "../files/input";
import { ColumnFinder } from "../tables/columns";
import { withMissingTexts } from "../tables/missing-texts";
import { withTable } from "../tables/open-table";
import type { Table } from "../tables/table";
import { isConlluFile, readConllu } from "./conllu";
import { columnList, joinedText } from "./documents";
import { openText } from "./open-text";
import { type ReaderSettings, readerSettings, type TextReaderOptions } from "./options";
import { linesOf, readText, type TextOptions, wholeLines } from "./text-chunks";

/**
 * Streams a corpus as passages of many lines each, from plain text, folders of files, the text
 * column of tables, and the sentences of `.conllu` files.
 */
export async function* readCorpus(
  paths: string | readonly string[],
  options: TextReaderOptions = {},
): AsyncGenerator<string> {
  const settings = readerSettings(options);
  for (const path of [paths].flat()) {
    let empty = true;
    for (const file of await listFiles([path])) {
      for await (const passage of readPassages(file, settings)) {
        const text = typeof passage === "string" ? passage : passage.join("\n");
        empty &&= text.trim() === "";
        yield text;
      }
    }
    if (empty) throw new DataError(`${displayName(path)} is empty`);
  }
}

async function* readPassages(file: string, settings: ReaderSettings): AsyncGenerator<string | string[]> {
  if (isConlluFile(file)) {
    settings.note(`${displayName(file)}: text from the sentences of CoNLL-U, without the annotation`);
    const { encoding, signal } = settings;
    for await (const { comments, words } of readConllu(file, { encoding, signal }))
      yield comments.get("text") || words.map(({ form }) => form).join(" ");
    return;
  }
  const { tabular, text } = await openText(file, settings);
  yield* tabular ? readTextColumn(file, settings, text) : wholeLines(text, file, true);
}

/** Streams a file's texts in batches: one for each line of plain text, blank or not, or for each row of a table. */
export async function* readTexts(path: string, options: TextReaderOptions = {}): AsyncGenerator<string[]> {
  const settings = readerSettings(options);
  const { tabular, text } = await openText(path, settings);
  if (tabular) yield* readTextColumn(path, settings, text);
  else for await (const chunk of wholeLines(text, path)) yield linesOf(chunk);
}

/** Streams a file's lines in batches, whatever its name. */
export async function* readPlainLines(path: string, options: TextOptions = {}): AsyncGenerator<string[]> {
  for await (const chunk of wholeLines(readText(path, options), path)) yield linesOf(chunk);
}

function readTextColumn(
  path: string,
  settings: ReaderSettings,
  text: AsyncGenerator<string>,
): AsyncGenerator<string[]> {
  return withTable(path, settings, fromTable, text);

  async function* fromTable(table: Table) {
    const columns = new ColumnFinder(table, settings).text();
    settings.note(`${table.name}: text from ${columnList(table, columns)}`);
    settings.onColumns?.({ text: columns.map((column) => table.columns[column]) });
    const textOf = joinedText(table, columns);
    for await (const rows of withMissingTexts(table, columns, settings.note)) yield rows.map(textOf);
  }
}
