import type { Cooccurrences } from "../cooccurrence/count";
import type { RowWeigher } from "../cooccurrence/weighted-rows";

const termFrequency = (count: number) => (count === 1 ? 1 : 1 + Math.log(count));

/**
 * Weighs a term-document matrix by (1 + ln count) × idf, and scales each document to length 1.
 * With idf = ln((N + 1) / df), a word in every document counts for almost nothing, but has a vector.
 */
export function tfidfWeigher(counts: Cooccurrences): { weigh: RowWeigher; idfs: Float32Array } {
  const idfs = new Float32Array(counts.rowCount);
  const squares = new Float64Array(counts.columnCount);
  for (const { firstRow, rowCount, rowStarts, columns, values } of counts.blocks()) {
    for (let row = 0; row < rowCount; row++) {
      const documents = rowStarts[row + 1] - rowStarts[row];
      if (documents === 0) continue;
      const idf = (idfs[firstRow + row] = Math.log((counts.columnCount + 1) / documents));
      for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++)
        squares[columns[at]] += (termFrequency(values[at]) * idf) ** 2;
    }
  }
  const scales = squares.map((sum) => 1 / Math.sqrt(sum));
  const weigh: RowWeigher = ({ firstRow, rowStarts, columns, values }, row, weighted) => {
    const idf = idfs[firstRow + row];
    for (let at = rowStarts[row]; at < rowStarts[row + 1]; at++)
      weighted.push(columns[at], termFrequency(values[at]) * idf * scales[columns[at]]);
  };
  return { weigh, idfs };
}
