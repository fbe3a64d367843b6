import { basename } from "node:path";
import { DataError, LimitError } from "../../errors";
import type { Example } from "../../models";
import { isFolder, listFiles, listFolder } from "../files/input";
import { ColumnFinder, type ExampleColumns } from "../tables/columns";
import { areLabelSlots } from "../tables/label-slots";
import { cellText, withTable } from "../tables/open-table";
import type { Row, Table } from "../tables/table";
import { withoutTotalRow } from "../tables/total-row";
import { columnList, documentReader } from "./documents";
import { LabelSpellings } from "./labels";
import { oneByOne } from "./one-by-one";
import { type ColumnNames, type ExampleReaderOptions, type ReaderSettings, readerSettings } from "./options";
import { ListedLabels, markedLabels, type RowLabels, slottedLabels } from "./row-labels";
import { MAX_LINE_LENGTH, readText } from "./text-chunks";

const SPLITS = /^(train|test|dev|val|valid|validation)$/i;

/** Streams labelled texts from CSV, TSV, JSON, JSON Lines, fastText lines, or a folder with a folder per class. */
export function readExamples(
  paths: string | readonly string[],
  options: ExampleReaderOptions = {},
): AsyncIterableIterator<Example> {
  return oneByOne(exampleBatches([paths].flat(), options));
}

async function* exampleBatches(
  paths: readonly string[],
  options: ExampleReaderOptions,
): AsyncGenerator<Example[]> {
  const settings = readerSettings(options);
  const labels = new LabelSpellings(settings);
  let first: ColumnNames | undefined;
  const onColumns = (found: ColumnNames) => {
    first = { ...found, ...first };
    settings.onColumns?.(found);
  };
  for (const path of paths) {
    // Later files are read as the first was.
    const reading = { ...settings, onColumns, preferredColumns: { ...first, ...settings.preferredColumns } };
    yield* (await isFolder(path))
      ? fromFolders(path, reading, labels)
      : withTable(path, reading, (table) => fromTable(withoutTotalRow(table, reading.note), reading, labels));
  }
  labels.notePlaceholders();
  settings.onColumns?.({ labels: labels.all });
}

async function* fromTable(
  table: Table,
  settings: ReaderSettings,
  spellings: LabelSpellings,
): AsyncGenerator<Example[]> {
  const columns = new ColumnFinder(table, settings).forExamples();
  const documentOf = documentReader(table, columns.text, settings);
  const rowLabels =
    columns.label.length === 1
      ? new ListedLabels(table, columns.label[0], spellings, settings)
      : areLabelSlots(table, columns.label)
        ? slottedLabels(table, columns.label, spellings, settings)
        : markedLabels(table, columns.label, spellings);
  const reportColumns = () => settings.onColumns?.(columnNames(table, columns, rowLabels));
  reportColumns();
  const skipped = new RowTally(table);
  const withoutLabels = new RowTally(table);
  for await (const rows of table.batches) {
    const { separator } = rowLabels;
    const examples: Example[] = [];
    for (const row of rows) {
      const text = documentOf(row);
      const labels = rowLabels.of(row);
      if (typeof text !== "string" || text.includes("\n"))
        checkStrayQuotes(table, row, columns.label[0], spellings);
      if (!labels?.length) (labels ? withoutLabels : skipped).add(row);
      if (!labels) continue;
      const example = rowLabels.multiLabel ? { text, labels } : { text, label: labels[0] };
      const group = columns.group === undefined ? "" : cellText(table, row, columns.group).trim();
      examples.push(group === "" ? example : { ...example, group });
    }
    if (rowLabels.separator !== separator) reportColumns();
    yield examples;
  }
  settings.note(
    `${table.name}: text from ${columnList(table, columns.text)}, labels from ${columnList(table, columns.label)}`,
  );
  skipped.report("skipped a row with no label", settings);
  withoutLabels.report("kept a row to which no label applies", settings);
}

function columnNames(table: Table, columns: ExampleColumns, { separator }: RowLabels): ColumnNames {
  const [text, label] = [columns.text, columns.label].map((list) =>
    list.length === 1 ? table.columns[list[0]] : list.map((column) => table.columns[column]),
  );
  return separator === undefined ? { text, label } : { text, label, labelSeparator: separator };
}

/** Counts rows of one sort, for a single note on all of them. */
class RowTally {
  private count = 0;
  private firstLine = 0;

  constructor(private readonly table: Table) {}

  add(row: Row): void {
    if (this.count++ === 0) this.firstLine = row.line;
  }

  report(what: string, { note }: ReaderSettings): void {
    const others = this.count > 1 ? `, and ${this.count - 1} more after it` : "";
    if (this.count > 0) note(`${this.table.where(this.firstLine)}: ${what}${others}`);
  }
}

/** Two stray quotes are valid CSV that turns the rows between them into one text. */
function checkStrayQuotes(table: Table, row: Row, labelColumn: number, labels: LabelSpellings): void {
  const { delimiter } = table;
  if (delimiter === undefined) return;
  const lines = row.cells
    .join(delimiter)
    .split("\n")
    .map((line) => line.split(delimiter));
  if (lines.length === 1 || lines.some((cells) => cells.length !== row.cells.length)) return;
  // A label in between may occur nowhere else.
  if (![lines[0], lines[lines.length - 1]].every((cells) => labels.knows(cells[labelColumn]))) return;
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
