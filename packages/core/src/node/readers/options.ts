import { OptionError } from "../../errors";
import { type Given, option, type Resolved, resolveOptions } from "../../options";
import type { Controls } from "../../training/progress";
import type { TextOptions } from "./text-chunks";

/** Options of `readTexts`. */
export const textReaderOptions = {
  encoding: option.text("encoding of files without a byte-order mark, such as windows-1252 (default: UTF-8)"),
  textColumn: option.names(
    "name, or number from 1, of the column with the text, or several with commas between (default: found in the file)",
  ),
  delimiter: option.text('character between cells, or "tab" (default: found in the file)'),
  header: option.choice("auto", ["auto", "yes", "no"], "whether a table's first row names its columns"),
};

/** Options of `readExamples`. */
export const exampleReaderOptions = {
  ...textReaderOptions,
  labelColumn: option.names(
    "name, or number from 1, of the column with the labels, or of a 0/1 column for each label (default: found in the file)",
  ),
  labelSeparator: option.text(
    'what stands between several labels in a cell, such as "|" or "space", or "none" (default: found in the file)',
  ),
  groupColumn: option.text("column whose value is shared by related rows, which a split then keeps together"),
  labelCase: option.choice(
    "auto",
    ["auto", "merge", "keep"],
    "what to do with labels that differ only in case; auto merges those of three letters or more",
  ),
};

/** Where a table keeps its examples. */
export interface ColumnNames {
  /** Several names are the fields of a document. An empty list stands for one text under any name. */
  text?: string | readonly string[];
  /** Several names are a column for each label. */
  label?: string | readonly string[];
  labelSeparator?: string;
  /** Labels whose spelling is settled. */
  labels?: readonly string[];
  /** Whether an empty cell means that no label applies. */
  multiLabel?: boolean;
}

export const namesOf = (names: string | readonly string[] = []): readonly string[] => [names].flat();

interface ReaderControls extends Controls, Pick<TextOptions, "bytes"> {
  /** Names of columns to take if the table has them, such as those that a model was trained on. */
  preferredColumns?: ColumnNames;
  /** Told the names of the columns taken from a table, and again as more becomes known. */
  onColumns?: (columns: ColumnNames) => void;
}

export type TextReaderOptions = Given<typeof textReaderOptions> & ReaderControls;
export type ExampleReaderOptions = Given<typeof exampleReaderOptions> & ReaderControls;

export type ReaderSettings = Resolved<typeof exampleReaderOptions> &
  ReaderControls &
  Pick<TextOptions, "onSource"> & { readonly note: (message: string) => void };

export function readerSettings({
  onProgress,
  signal,
  preferredColumns,
  onColumns,
  bytes,
  ...given
}: ExampleReaderOptions): ReaderSettings {
  if (given.labelSeparator === "") throw new OptionError("`labelSeparator` cannot be empty");
  const note = (message: string) => onProgress?.({ type: "note", message });
  return { ...resolveOptions(exampleReaderOptions, given), note, signal, preferredColumns, onColumns, bytes };
}
