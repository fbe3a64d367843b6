import type { Arena, Source, SparseMatrix } from "@woodchuck/core";

/** A sparse matrix in WebAssembly memory; `assembly/svd/strips.ts` describes the layout. */
export interface StoredRows {
  readonly rowCount: number;
  readonly entryCount: number;
  readonly strips: number;
  readonly rowStarts: number;
  readonly entries: number;
}

export const ENTRY_BYTES = 8;

/** Joins consecutive blocks of rows into one strip, so that the matrix is never held anywhere else. */
export async function storeRows(
  blocks: Source<SparseMatrix>,
  rowCount: number,
  arena: Arena,
): Promise<StoredRows> {
  const starts = new Int32Array(rowCount + 1);
  const entries = arena.top;
  let row = 0;
  for await (const block of blocks) {
    const before = starts[row];
    for (let at = 1; at <= block.rowCount; at++) starts[++row] = before + block.rowStarts[at];
    arena.top = entries;
    // Each growth of the memory sets off a garbage collection. Doubling wastes nothing, as the transpose follows.
    arena.allocate(ENTRY_BYTES * 2 ** Math.ceil(Math.log2(starts[row])));
    arena.top = entries;
    arena.allocate(ENTRY_BYTES * starts[row]);
    const [address, length] = [entries + ENTRY_BYTES * before, 2 * (starts[row] - before)];
    interleave(block, new Int32Array(arena.memory.buffer, address, length), arena.floats(address, length));
  }
  return { rowCount, entryCount: starts[rowCount], strips: 1, entries, rowStarts: arena.upload(starts) };
}

function interleave({ columns, values }: SparseMatrix, asIntegers: Int32Array, asFloats: Float32Array): void {
  for (let at = 0; 2 * at < asIntegers.length; at++) {
    asIntegers[2 * at] = columns[at];
    asFloats[2 * at + 1] = values[at];
  }
}
