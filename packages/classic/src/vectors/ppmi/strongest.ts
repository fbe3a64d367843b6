import { SparseMatrixBuilder, withRoom } from "@woodchuck/core";
import type { RowWeigher } from "../cooccurrence/weighted-rows";

/**
 * Keeps at most `limit` entries of each row. They are ranked by count × weight, since the highest
 * PMI alone goes to rare contexts that met the word once, and that no other word shares.
 */
export function keepingStrongest(weigh: RowWeigher, limit: number): RowWeigher {
  const all = new SparseMatrixBuilder();
  let strengths = new Float32Array(0);
  return (counts, row, kept) => {
    if (counts.rowStarts[row + 1] - counts.rowStarts[row] <= limit) return weigh(counts, row, kept);
    all.clear();
    weigh(counts, row, all);
    const { entryCount, columns, values } = all;
    strengths = withRoom(strengths, entryCount);
    for (let entry = 0, at = counts.rowStarts[row]; entry < entryCount; entry++) {
      while (counts.columns[at] !== columns[entry]) at++;
      strengths[entry] = counts.values[at] * values[entry];
    }
    const strongest = strengths.slice(0, entryCount).sort().subarray(-limit);
    const least = strongest[0];
    // Among equals, the earlier and so more frequent contexts stay.
    let equalsLeft = strongest.lastIndexOf(least) + 1;
    for (let entry = 0; entry < entryCount; entry++) {
      if (strengths[entry] > least || (strengths[entry] === least && equalsLeft-- > 0))
        kept.push(columns[entry], values[entry]);
    }
  };
}
