import { type ProgressMeter, runTasks, type WorkerPool } from "@woodchuck/core";

/** The word ids from `from` up to `to`. */
export interface WordRange {
  readonly from: number;
  readonly to: number;
}

/** A range, and how many records its words bring. */
type LoadedRange = WordRange & { readonly load: number };

/** Cuts the vocabulary into ranges with a load of about `share` each. */
export function splitWords(loads: Float64Array, share: number): LoadedRange[] {
  const ranges = [{ from: 0, to: 0, load: 0 }];
  for (const load of loads) {
    let last = ranges[ranges.length - 1];
    if (last.load > 0 && last.load + load / 2 > share)
      ranges.push((last = { from: last.to, to: last.to, load: 0 }));
    last.to++;
    last.load += load;
  }
  return ranges;
}

/** Counts the ranges, the largest first, and closes the pool. The results are in the order of `ranges`. */
export async function countRanges<Result>(
  pool: WorkerPool<WordRange, Result>,
  ranges: readonly LoadedRange[],
  meter: ProgressMeter,
): Promise<Result[]> {
  const results: Result[] = [];
  try {
    const largestFirst = ranges.toSorted((a, b) => b.load - a.load);
    await runTasks<LoadedRange, Result>(pool, largestFirst, async (result, range) => {
      results[ranges.indexOf(range)] = result;
      if (meter.advance(range.load)) await meter.pause();
    });
  } finally {
    await pool.close();
  }
  meter.report();
  return results;
}
