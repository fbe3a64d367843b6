import { type Controls, type Given, option, type Resolved, resolveOptions } from "@woodchuck/core";
import { textReaderOptions } from "@woodchuck/core/node";

export type TaggedFormat = "conllu" | "columns" | "slash" | "json";

/** Options of `readTagged`. */
export const taggedReaderOptions = {
  format: option.choice<TaggedFormat | "auto">(
    "auto",
    ["auto", "conllu", "columns", "slash", "json"],
    "CoNLL-U, a word on each row, word/TAG lines, or JSON records",
  ),
  wordColumn: option.text("name, or number from 1, of the column with the words (default: the first)"),
  tagColumn: option.text(
    "name, or number from 1, of the column with the tags, such as xpos or feats (default: upos, or the last)",
  ),
  featureColumns: option.names(
    "further columns for the model to read, with commas between; it then cannot tag raw text",
  ),
  tagNames: option.names("the names of the tags 0, 1, 2 and so on in JSON records, with commas between"),
  delimiter: option.text('character between cells, or "tab" or "space" (default: found in the file)'),
  header: textReaderOptions.header,
  encoding: textReaderOptions.encoding,
};

/** The columns that were chosen in a file. */
export interface TaggedColumns {
  format?: TaggedFormat;
  wordColumn?: string;
  tagColumn?: string;
  featureColumns?: readonly string[];
  tagNames?: readonly string[];
}

export interface TaggedReaderOptions extends Given<typeof taggedReaderOptions>, Controls {
  /** The choices to make in a file of the same format, such as those that a model was trained with. */
  preferredColumns?: TaggedColumns;
  onColumns?: (columns: TaggedColumns) => void;
}

export interface ReaderSettings
  extends
    Omit<Resolved<typeof taggedReaderOptions>, "featureColumns" | "tagNames">,
    Pick<TaggedReaderOptions, "signal" | "preferredColumns" | "onColumns"> {
  readonly featureColumns?: readonly string[];
  readonly tagNames?: readonly string[];
  readonly note: (message: string) => void;
}

const listOf = (names?: string | readonly string[]) =>
  names === undefined
    ? undefined
    : [names].flat().flatMap((list) => list.split(",").map((name) => name.trim()));

export function readerSettings(options: TaggedReaderOptions): ReaderSettings {
  const { onProgress, signal, preferredColumns, onColumns, ...given } = options;
  const resolved = resolveOptions(taggedReaderOptions, given);
  const lists = { featureColumns: listOf(resolved.featureColumns), tagNames: listOf(resolved.tagNames) };
  const note = (message: string) => onProgress?.({ type: "note", message });
  return { ...resolved, ...lists, note, signal, preferredColumns, onColumns };
}

/** The settings for a file of one format. What was not given is taken from the preferred columns. */
export function settingsFor(format: TaggedFormat, settings: ReaderSettings): ReaderSettings {
  const preferred = settings.preferredColumns?.format === format ? settings.preferredColumns : {};
  const columns = {
    wordColumn: settings.wordColumn ?? preferred.wordColumn,
    tagColumn: settings.tagColumn ?? preferred.tagColumn,
    featureColumns: settings.featureColumns ?? preferred.featureColumns,
    tagNames: settings.tagNames ?? preferred.tagNames,
  };
  const chosen = Object.entries(columns).filter(([, value]) => value !== undefined);
  settings.onColumns?.({ format, ...Object.fromEntries(chosen) });
  return { ...settings, ...columns };
}
