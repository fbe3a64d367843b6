import { LimitError } from "@woodchuck/core";

/** The most cells that are filled one at a time, or remembered at two bits each. */
export const MAX_CELLS = 2 ** 32;
export const MAX_TABLE_BYTES = 2 ** 30;

/** A distance past which sequences of these lengths need a band of over `MAX_CELLS` cells. */
export const widestBand = (rows: number, columns: number) =>
  rows * columns <= MAX_CELLS ? Infinity : Math.floor(MAX_CELLS / rows);

export function tooLarge(rows: number, columns: number): LimitError {
  return new LimitError(
    `sequences of ${rows} and ${columns} items are too long and too different for this comparison; ` +
      "compare them in shorter pieces",
  );
}
