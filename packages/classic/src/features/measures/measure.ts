import { DataError, quote, type SparseMatrixBuilder } from "@woodchuck/core";

/** Adds a measurement to the open row, unless it is 0. One that a 32-bit float cannot hold would spoil a whole model. */
export function pushMeasure(
  matrix: SparseMatrixBuilder,
  column: number,
  value: unknown,
  name: () => string,
): void {
  if (typeof value !== "number" || !Number.isFinite(Math.fround(value))) {
    const found = typeof value === "number" ? value : typeof value;
    throw new DataError(`the feature ${quote(name())} must be a finite number, not ${found}`);
  }
  if (value !== 0) matrix.push(column, value);
}
