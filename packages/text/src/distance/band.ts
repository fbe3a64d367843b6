import { LimitError } from "@woodchuck/core";

/** The most cells that are filled one at a time, and the most that are aligned 64 at a time. */
export const MAX_CELLS = 2 ** 32;
export const MAX_PARALLEL_CELLS = 2 ** 35;
export const MAX_TABLE_BYTES = 2 ** 30;

/** A distance past which sequences of these lengths need a band of more than `cells`. */
export const widestBand = (rows: number, columns: number, cells: number) =>
  rows * columns <= cells ? Infinity : Math.floor(cells / rows);

export function tooLarge(rows: number, columns: number): LimitError {
  return new LimitError(
    `sequences of ${rows} and ${columns} items are too long and too different for this comparison; ` +
      "compare them in shorter pieces",
  );
}

/** The cells of the table with j − i from `lowest` to `highest`. A cheap path cannot leave it (Ukkonen 1985). */
export interface Band {
  readonly lowest: number;
  readonly highest: number;
}

/** The diagonals between the table's corners, and `slack` more on each side. */
export const bandWithin = (rows: number, columns: number, slack: number): Band => ({
  lowest: Math.min(0, columns - rows) - slack,
  highest: Math.max(0, columns - rows) + slack,
});
