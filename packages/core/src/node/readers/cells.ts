import { valueText, withTable } from "../tables/open-table";
import { readerSettings } from "./options";

export interface Cells {
  /** Names the row's place, such as `pairs.csv, line 7`. */
  readonly where: string;
  readonly cells: readonly string[];
}

/**
 * Gives every row of a table whose `text` was read from `path`, for a caller that knows its own headers. The
 * names of JSON's fields come as the first row. A cell that is missing or is not text or a number is empty.
 */
export function readCells(path: string, text: string): AsyncGenerator<Cells> {
  async function* whole() {
    yield await Promise.resolve(`${text}\n`);
  }
  return withTable(
    path,
    readerSettings({ header: "no" }),
    async function* (table) {
      if (table.columns.some((name) => !/^\d+$/.test(name)))
        yield { where: table.name, cells: table.columns };
      for await (const rows of table.batches) {
        for (const row of rows) {
          const cells = Array.from(row.cells, (cell, column) =>
            valueText(table, row, column, typeof cell === "object" ? null : (cell ?? null)),
          );
          yield { where: table.where(row.line), cells };
        }
      }
    },
    whole(),
  );
}
