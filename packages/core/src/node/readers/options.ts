import { type Given, option, type Resolved, resolveOptions } from "../../options";
import type { Controls } from "../../training/progress";

/** Options of `readTexts`. */
export const textReaderOptions = {
  encoding: option.text("encoding of files without a byte-order mark, such as windows-1252 (default: UTF-8)"),
  textColumn: option.text("name, or number from 1, of the column with the text (default: found in the file)"),
  delimiter: option.text('character between cells, or "tab" (default: found in the file)'),
  header: option.choice("auto", ["auto", "yes", "no"], "whether a table's first row names its columns"),
};

/** Options of `readExamples`. */
export const exampleReaderOptions = {
  ...textReaderOptions,
  labelColumn: option.text(
    "name, or number from 1, of the column with the label (default: found in the file)",
  ),
  labelCase: option.choice(
    "auto",
    ["auto", "merge", "keep"],
    "what to do with labels that differ only in case; auto merges those of three letters or more",
  ),
};

export interface ColumnNames {
  text?: string;
  label?: string;
}

interface ReaderControls extends Controls {
  /** Names of columns to take if the table has them, such as those that a model was trained on. */
  preferredColumns?: ColumnNames;
  /** Told the names of the columns taken from a table. */
  onColumns?: (columns: ColumnNames) => void;
}

export type TextReaderOptions = Given<typeof textReaderOptions> & ReaderControls;
export type ExampleReaderOptions = Given<typeof exampleReaderOptions> & ReaderControls;

export type ReaderSettings = Resolved<typeof exampleReaderOptions> &
  ReaderControls & { readonly note: (message: string) => void };

export function readerSettings({
  onProgress,
  signal,
  preferredColumns,
  onColumns,
  ...given
}: ExampleReaderOptions): ReaderSettings {
  const note = (message: string) => onProgress?.({ type: "note", message });
  return { ...resolveOptions(exampleReaderOptions, given), note, signal, preferredColumns, onColumns };
}
