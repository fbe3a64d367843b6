import { CACHE_LINE, VECTOR_BYTES } from "@woodchuck/core";
import type { WasmMatrix, Workspace } from "./workspace";

export function reshape(space: Workspace, matrix: WasmMatrix, columns: number): WasmMatrix {
  if (columns === matrix.columns) return matrix;
  const count = matrix.rows * matrix.columns;
  if (matrix.rowBytes === 4 * matrix.columns && (4 * columns) % VECTOR_BYTES === 0)
    return { rows: count / columns, columns, address: matrix.address, rowBytes: 4 * columns };
  const result = space.padded(count / columns, columns);
  space.kernels.reshape(result.address, columns, matrix.address, matrix.columns, count);
  return result;
}

/** Adds every row of `matrix` to the one row of `sums`. */
export function addColumnSums(space: Workspace, sums: WasmMatrix, matrix: WasmMatrix): WasmMatrix {
  const { address, rows, columns, rowBytes } = matrix;
  // Narrower strips would have threads writing to the same cache lines all the time.
  const tasks = Math.min(space.tasksOver(rows * columns), Math.ceil(rowBytes / (32 * CACHE_LINE)));
  space.team.run("addColumnSums", rowBytes / VECTOR_BYTES, tasks, [sums.address, address, rowBytes, rows]);
  return sums;
}
