import { basename } from "node:path";
import { DataError, LimitError, quote } from "../../errors";
import type { Example } from "../../models";
import { isFolder, listFiles, listFolder } from "../files/input";
import { ColumnFinder } from "../tables/columns";
import { cellText, withTable } from "../tables/open-table";
import type { Row, Table } from "../tables/table";
import { LabelSpellings } from "./labels";
import { type ExampleReaderOptions, type ReaderSettings, readerSettings } from "./options";
import { MAX_LINE_LENGTH, readText } from "./text-chunks";

const SPLITS = /^(train|test|dev|val|valid|validation)$/i;

/** Streams labelled texts from CSV, TSV, JSON, JSON Lines, fastText lines, or a folder with a folder per class. */
export async function* readExamples(
  paths: string | readonly string[],
  options: ExampleReaderOptions = {},
): AsyncGenerator<Example> {
  const settings = readerSettings(options);
  const labels = new LabelSpellings(settings);
  for (const path of [paths].flat()) {
    const batches = (await isFolder(path))
      ? fromFolders(path, settings, labels)
      : withTable(path, settings, (table) => fromTable(table, settings, labels));
    for await (const batch of batches) for (const example of batch) yield example;
  }
}

async function* fromTable(
  table: Table,
  settings: ReaderSettings,
  labels: LabelSpellings,
): AsyncGenerator<Example[]> {
  const columns = new ColumnFinder(table, settings).textAndLabel();
  labels.learn(table.sample.map((row) => cellText(table, row, columns.label)));
  settings.onColumns?.({ text: table.columns[columns.text], label: table.columns[columns.label] });
  let unlabelled = 0;
  let firstUnlabelled = 0;
  for await (const rows of table.batches) {
    const examples: Example[] = [];
    for (const row of rows) {
      const text = cellText(table, row, columns.text);
      const label = labels.resolve(cellText(table, row, columns.label), () => table.where(row.line));
      if (text.includes("\n")) checkStrayQuotes(table, row, columns, labels);
      if (label !== "") examples.push({ text, label });
      else if (unlabelled++ === 0) firstUnlabelled = row.line;
    }
    yield examples;
  }
  const [textName, labelName] = [columns.text, columns.label].map((column) => quote(table.columns[column]));
  settings.note(`${table.name}: text from column ${textName}, labels from column ${labelName}`);
  if (unlabelled > 0) {
    const others = unlabelled > 1 ? `, and ${unlabelled - 1} more after it` : "";
    settings.note(`${table.where(firstUnlabelled)}: skipped a row with no label${others}`);
  }
}

/** Two stray quotes are valid CSV that turns the rows between them into one text. */
function checkStrayQuotes(
  table: Table,
  row: Row,
  columns: { text: number; label: number },
  labels: LabelSpellings,
): void {
  const { delimiter } = table;
  if (delimiter === undefined) return;
  const lines = row.cells
    .join(delimiter)
    .split("\n")
    .map((line) => line.split(delimiter));
  if (lines.some((cells) => cells.length !== row.cells.length)) return;
  // A label in between may occur nowhere else.
  if (![lines[0], lines[lines.length - 1]].every((cells) => labels.knows(cells[columns.label]))) return;
  throw new DataError(
    `${table.where(row.line)}: a stray quote joins ${lines.length} rows into one; remove it, or write it as "" in a quoted cell`,
  );
}

async function* fromFolders(
  root: string,
  settings: ReaderSettings,
  labels: LabelSpellings,
): AsyncGenerator<Example[]> {
  const folders: string[] = [];
  const looseFiles: string[] = [];
  for (const entry of await listFolder(root)) ((await isFolder(entry)) ? folders : looseFiles).push(entry);
  if (folders.length === 0)
    throw new DataError(`${root} has no folders; give it a folder for each class, or name a table`);
  if (
    folders.some((folder) => /^train$/i.test(basename(folder))) &&
    folders.every((folder) => SPLITS.test(basename(folder)))
  ) {
    throw new DataError(`${root} holds splits of a data set, not classes; name one of its folders`);
  }
  for (const file of looseFiles) settings.note(`${file}: skipped, as it is in no class's folder`);
  for (const folder of folders) {
    const label = labels.resolve(basename(folder), () => folder);
    for (const file of await listFiles([folder])) {
      let text = "";
      for await (const chunk of readText(file, settings)) {
        if ((text += chunk).length > MAX_LINE_LENGTH)
          throw new LimitError(`${file} has over ${MAX_LINE_LENGTH} characters`);
      }
      yield [{ text, label }];
    }
  }
}
