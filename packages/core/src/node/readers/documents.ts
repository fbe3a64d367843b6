import { DataError, quoteList } from "../../errors";
import type { Document } from "../../models";
import { nameKey } from "../tables/column-names";
import { cellText } from "../tables/open-table";
import type { Row, Table } from "../tables/table";
import { namesOf, type ReaderSettings } from "./options";

/** Names some of a table's columns in a note. */
export const columnList = (table: Table, columns: readonly number[]) =>
  `column${columns.length > 1 ? "s" : ""} ${quoteList(columns.map((column) => table.columns[column]))}`;

/** Reads a row's text columns as one text. */
export function joinedText(table: Table, columns: readonly number[]): (row: Row) => string {
  if (columns.length === 1) return (row) => cellText(table, row, columns[0]);
  return (row) => columns.map((column) => fieldText(table, row, column)).join("\n");
}

/** A record may leave out one of several fields. */
const fieldText = (table: Table, row: Row, column: number) =>
  row.cells[column] === undefined ? "" : cellText(table, row, column);

/** Reads a row's text columns as the fields that training had, or else as a field for each. */
export function documentReader(
  table: Table,
  columns: readonly number[],
  { preferredColumns, note }: ReaderSettings,
): (row: Row) => Document {
  const names = columns.map((column) => table.columns[column]);
  const fields = namesOf(preferredColumns?.text ?? names);
  if (fields.length < 2) return joinedText(table, columns);
  const byName = fields.map((field) => {
    const exact = names.indexOf(field);
    return exact >= 0 ? exact : names.findIndex((name) => nameKey(name) === nameKey(field));
  });
  // Columns under other names stand for the remaining fields, in order.
  const renamed = [...names.keys()].filter((index) => !byName.includes(index));
  if (new Set(fields).size < fields.length)
    throw new DataError(`${table.name}: the text columns ${quoteList(fields)} need different names`);
  if (renamed.length > 0 && columns.length !== fields.length) {
    throw new DataError(
      `${table.name}: the text was in ${quoteList(fields)} in training; set \`textColumn\` to a column for each`,
    );
  }
  const sources = byName.map((index) => (index >= 0 ? index : renamed.shift()));
  const absent = fields.filter((_, field) => sources[field] === undefined);
  if (absent.length > 0)
    note(
      `${table.name}: training also had text in ${quoteList(absent)}, which is taken as empty here, so answers may be worse`,
    );
  return (row) =>
    Object.fromEntries(
      sources.map((source, field) => [
        fields[field],
        source === undefined ? "" : fieldText(table, row, columns[source]),
      ]),
    );
}
