import type { SparseBatch } from "../tensor-ops";
import { type GpuMatrix, sizeOf } from "./memory";
import type { Recorder } from "./recorder";

/** Keeps a dispatch short, however long a row is. */
const ENTRIES_AT_ONCE = 2 ** 14;

/** Row r of a result is the sum of values[e] × row sources[e] of a table, for e from rowStarts[r] up to rowStarts[r + 1]. */
interface WeightedRows {
  readonly rowStarts: Int32Array;
  readonly sources: Int32Array;
  readonly values: Float32Array;
}

export function byRow({ rowStarts, columns, values, tableRows }: SparseBatch): WeightedRows {
  const sources = new Int32Array(rowStarts[rowStarts.length - 1]);
  for (let entry = rowStarts[0]; entry < sources.length; entry++) sources[entry] = tableRows[columns[entry]];
  return { rowStarts, sources, values: values.subarray(0, sources.length) };
}

/** The transpose, by a counting sort. With it the gradient gathers, and needs no atomics. */
export function byColumn({ rowStarts, columns, values, tableRows }: SparseBatch): WeightedRows {
  const end = rowStarts[rowStarts.length - 1];
  const starts = new Int32Array(tableRows.length + 1);
  for (let entry = rowStarts[0]; entry < end; entry++) starts[columns[entry]]++;
  for (let column = 1; column < starts.length; column++) starts[column] += starts[column - 1];
  const sorted = { rowStarts: starts, sources: new Int32Array(end), values: new Float32Array(end) };
  for (let row = rowStarts.length - 2; row >= 0; row--) {
    for (let entry = rowStarts[row + 1] - 1; entry >= rowStarts[row]; entry--) {
      const at = --starts[columns[entry]];
      sorted.sources[at] = row;
      sorted.values[at] = values[entry];
    }
  }
  return sorted;
}

export function weightedSums(
  recorder: Recorder,
  { rowStarts, sources, values }: WeightedRows,
  table: GpuMatrix,
): GpuMatrix {
  const result = recorder.memory.temporary(rowStarts.length - 1, table.columns);
  const args = {
    count: sizeOf(result),
    columns: table.columns,
    rowStarts: recorder.upload(rowStarts),
    sources: recorder.upload(sources),
    values: recorder.upload(values),
    entriesAtOnce: ENTRIES_AT_ONCE,
    done: 0,
  };
  let longest = 1;
  for (let row = 0; row < result.rows; row++)
    longest = Math.max(longest, rowStarts[row + 1] - rowStarts[row]);
  for (; args.done < longest; args.done += ENTRIES_AT_ONCE)
    recorder.forEach(recorder.program("sparse"), [table, result], args);
  return result;
}
