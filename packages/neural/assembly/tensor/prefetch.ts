/** Holds what `prefetchRows` read, so that the reads are not optimised away. */
export let prefetched: u32 = 0;

/**
 * Reads both ends of each of a table's rows. In so tight a loop the cache misses overlap, which they
 * do not amid arithmetic. WebAssembly has no instruction for it.
 */
export function prefetchRows(table: usize, rows: usize, count: usize, rowBytes: usize): void {
  let bits: u32 = 0;
  for (const end = rows + 4 * count; rows < end; rows += 4) {
    const row = table + load<usize>(rows) * rowBytes;
    bits ^= load<u32>(row) ^ load<u32>(row + rowBytes - 4);
  }
  prefetched = bits;
}
