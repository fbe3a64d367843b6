import type { Table } from "./table";

/** What a column's first cells are like. */
export interface Profile {
  readonly filled: number;
  readonly distinct: number;
  readonly meanLength: number;
  /** Whether most cells are running text, and not ids, dates, numbers or codes. */
  readonly prose: boolean;
  /** Whether every cell says yes or no. */
  readonly marks: boolean;
}

const PROSE = /\p{L}\S{0,40}\s+\S{0,40}\p{L}|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{3}/u;

// Spreadsheets write TRUE and FALSE in the language of their menus.
const YES = /^\s*(1([.,]0+)?|true|yes|x|wahr|vrai|verdadero|vero)\s*$/i;
const NO = /^\s*(0([.,]0+)?|false|no|falsch|faux|falso|)\s*$/i;

/** Whether a cell says yes or no, if it says either. An empty one says no. */
export const markOf = (cell: string) => (NO.test(cell) ? false : YES.test(cell) || undefined);

export function profileOf({ sample }: Table, column: number): Profile {
  const cells = sample.map((row) => row.cells[column] ?? "");
  const values = cells
    .map((cell) => (typeof cell === "string" ? cell.trim() : JSON.stringify(cell)))
    .filter(Boolean);
  return {
    filled: values.length,
    distinct: new Set(values).size,
    meanLength: values.reduce((sum, value) => sum + value.length, 0) / values.length,
    prose: values.filter((value) => PROSE.test(value.slice(0, 200))).length > values.length / 2,
    marks: values.every((value) => markOf(value) !== undefined),
  };
}
