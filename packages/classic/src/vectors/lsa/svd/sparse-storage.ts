import type { Arena, Source, SparseMatrix } from "@woodchuck/core";

/** Compressed sparse rows in WebAssembly memory. An entry is a column and then a value. */
export interface StoredRows {
  readonly rowCount: number;
  readonly entryCount: number;
  readonly rowStarts: number;
  readonly entries: number;
}

const ENTRY_BYTES = 8;

const integers = ({ memory }: Arena, address: number, length: number) => new Int32Array(memory.buffer, address, length);

/** Joins consecutive blocks of rows, so that the matrix is never held anywhere else. */
export async function storeRows(blocks: Source<SparseMatrix>, rowCount: number, arena: Arena): Promise<StoredRows> {
  const starts = new Int32Array(rowCount + 1);
  const entries = arena.top;
  let row = 0;
  for await (const block of blocks) {
    const before = starts[row];
    for (let at = 1; at <= block.rowCount; at++) starts[++row] = before + block.rowStarts[at];
    arena.top = entries;
    arena.allocate(ENTRY_BYTES * starts[row]);
    const [address, length] = [entries + ENTRY_BYTES * before, 2 * (starts[row] - before)];
    interleave(block, integers(arena, address, length), arena.floats(address, length));
  }
  return { rowCount, entryCount: starts[rowCount], entries, rowStarts: arena.upload(starts) };
}

function interleave({ columns, values }: SparseMatrix, asIntegers: Int32Array, asFloats: Float32Array): void {
  for (let at = 0; 2 * at < asIntegers.length; at++) {
    asIntegers[2 * at] = columns[at];
    asFloats[2 * at + 1] = values[at];
  }
}

/** With the transpose stored too, both products only gather, and threads never write to the same row. */
export function transpose(matrix: StoredRows, columnCount: number, arena: Arena): StoredRows {
  const { rowCount, entryCount } = matrix;
  const entries = arena.allocate(ENTRY_BYTES * entryCount);
  const rowStarts = arena.allocate(4 * (columnCount + 1));
  const source = integers(arena, matrix.entries, 2 * entryCount);
  const starts = integers(arena, rowStarts, columnCount + 1).fill(0);
  for (let at = 0; at < entryCount; at++) starts[source[2 * at] + 1]++;
  for (let column = 0; column < columnCount; column++) starts[column + 1] += starts[column];
  scatter(source, integers(arena, matrix.rowStarts, rowCount + 1), integers(arena, entries, 2 * entryCount), starts.slice());
  return { rowCount: columnCount, entryCount, rowStarts, entries };
}

function scatter(source: Int32Array, sourceStarts: Int32Array, target: Int32Array, next: Int32Array): void {
  for (let row = 0; row + 1 < sourceStarts.length; row++) {
    for (let at = sourceStarts[row], end = sourceStarts[row + 1]; at < end; at++) {
      const place = next[source[2 * at]]++;
      target[2 * place] = row;
      target[2 * place + 1] = source[2 * at + 1];
    }
  }
}
