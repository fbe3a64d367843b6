import { quote } from "../../errors";
import type { Row, Table } from "./table";

/** A table's batches, with `null` where a JSON record lacks its one text field, so that it does not stop a long job. */
export async function* withMissingTexts(
  table: Table,
  columns: readonly number[],
  note: (message: string) => void,
): AsyncGenerator<readonly Row[]> {
  // A short row of CSV is more likely damage, and any of several fields may be absent anyway.
  if (table.format === "delimited" || columns.length !== 1) {
    yield* table.batches;
    return;
  }
  const [column] = columns;
  let count = 0;
  let firstLine = 0;
  const filled = (row: Row): Row => {
    if (row.cells[column] !== undefined) return row;
    if (count++ === 0) firstLine = row.line;
    return { ...row, cells: row.cells.map((cell) => cell ?? null) };
  };
  for await (const rows of table.batches) yield rows.map(filled);
  if (count === 0) return;
  const others = count > 1 ? `, here and in ${count - 1} more` : "";
  note(
    `${table.where(firstLine)}: ${quote(table.columns[column])} is missing${others}, and was taken as empty`,
  );
}
