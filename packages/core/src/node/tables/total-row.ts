import { isFigure } from "./header";
import type { Row, Table } from "./table";

const TOTAL =
  /^((grand |sub)?totals?|sum|count|summe|gesamt(ergebnis)?|totale?( général| general)?|totaal|итого|合計|合计|总计)\b\W*(\d+( \p{L}+)?)?$|^(合計|合计|总计|итого)$/iu;

/** Whether a row says "Total" and otherwise holds only figures, and is no row like the others. */
function isTotal({ sample }: Table, row: Row): boolean {
  const filled = row.cells.map(String).flatMap((cell, column) => (cell.trim() ? { cell, column } : []));
  const words = filled.filter(({ cell }) => !isFigure(cell.trim()) && !cell.startsWith("="));
  if (words.length !== 1 || !TOTAL.test(words[0].cell.trim())) return false;
  const recurs = ({ cell, column }: (typeof filled)[number]) =>
    sample.some((other) => other.line !== row.line && other.cells[column] === cell);
  const figures = filled.filter((cell) => cell !== words[0]);
  return !recurs(words[0]) && (figures.length === 0 || !figures.every(recurs));
}

/** The table without a last row of totals, such as a spreadsheet adds. */
export function withoutTotalRow(table: Table, note: (message: string) => void): Table {
  if (table.delimiter === undefined) return table;
  const endsInTotal = (rows: readonly Row[]) => rows.length > 0 && isTotal(table, rows[rows.length - 1]);
  async function* batches() {
    let held: readonly Row[] = [];
    for await (const rows of table.batches) {
      if (rows.length === 0) continue;
      if (held.length > 0) yield held;
      held = endsInTotal(rows) ? rows.slice(-1) : [];
      yield held.length > 0 ? rows.slice(0, -1) : rows;
    }
    for (const row of held) note(`${table.where(row.line)}: skipped a row of totals`);
  }
  const sample = endsInTotal(table.sample) ? table.sample.slice(0, -1) : table.sample;
  return { ...table, sample, batches: batches() };
}
