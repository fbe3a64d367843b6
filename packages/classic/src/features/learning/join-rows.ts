import { SparseMatrixBuilder, UNKNOWN } from "@woodchuck/core";

/**
 * Puts the rows of the blocks' matrices side by side. `newIds` gives each block's features their
 * columns, or `UNKNOWN` to drop them. A lone matrix is rewritten in place, which halves the memory.
 */
export function joinRows(
  parts: readonly SparseMatrixBuilder[],
  newIds: readonly Int32Array[],
): SparseMatrixBuilder {
  const { rowCount } = parts[0];
  const starts = parts.map(({ rowStarts }) => rowStarts);
  const joined = parts.length === 1 ? parts[0] : new SparseMatrixBuilder();
  if (parts.length > 1) joined.reserve(parts.reduce((sum, part) => sum + part.entryCount, 0));
  joined.rowStarts = new Int32Array(rowCount + 1);
  joined.clear();
  for (let row = 0; row < rowCount; row++) {
    for (let part = 0; part < parts.length; part++)
      append(parts[part], starts[part][row], starts[part][row + 1], newIds[part], joined);
    joined.endRow();
  }
  return joined;
}

function append(
  from: SparseMatrixBuilder,
  start: number,
  end: number,
  newIds: Int32Array,
  to: SparseMatrixBuilder,
) {
  const { columns, values } = from;
  const { columns: newColumns, values: newValues } = to;
  let next = to.entryCount;
  for (let entry = start; entry < end; entry++) {
    const column = newIds[columns[entry]];
    if (column === UNKNOWN) continue;
    newColumns[next] = column;
    newValues[next++] = values[entry];
  }
  to.entryCount = next;
}
