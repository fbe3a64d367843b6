import { stemOf } from "./column-names";
import { markOf } from "./column-profile";
import type { Table } from "./table";

/** Whether columns such as "Tag 1" and "Tag 2" each hold one of a row's labels, and not a yes or no. */
export function areLabelSlots({ columns: names, sample }: Table, columns: readonly number[]): boolean {
  if (columns.length < 2 || new Set(columns.map((column) => stemOf(names[column]))).size > 1) return false;
  const cells = sample
    .flatMap((row) => columns.map((column) => row.cells[column] ?? ""))
    .map((cell) => (typeof cell === "string" ? cell.trim() : JSON.stringify(cell)))
    .filter(Boolean);
  return cells.filter((cell) => markOf(cell) === undefined).length > cells.length / 2;
}
