import { DataError, option, type Resolved } from "@woodchuck/core";
import type { Cooccurrences } from "../cooccurrence/count";
import type { RowWeigher } from "../cooccurrence/weighted-rows";

export function associationOptions() {
  return {
    contextSmoothing: option.number(
      0.75,
      "the power that context counts are raised to, which tempers rare contexts; 1 leaves them as they are",
      { max: 1 },
    ),
    shift: option.number(
      1,
      "keep only pairs this many times likelier than chance, and take its log from their PMI",
      {
        min: 1e-9,
      },
    ),
  };
}

/**
 * PPMI(w, c) = max(0, log₂(P(w, c) / (P(w) Pα(c))) − log₂ shift), where Pα(c) = count(c)^α / Σ count(c′)^α
 * (Levy, Goldberg and Dagan 2015).
 */
export function ppmiWeigher(
  { rowTotals, columnTotals }: Pick<Cooccurrences, "rowTotals" | "columnTotals">,
  { contextSmoothing, shift }: Resolved<ReturnType<typeof associationOptions>>,
): RowWeigher {
  const smoothed = columnTotals.map((total) => (total > 0 ? total ** contextSmoothing : 0));
  const smoothedSum = smoothed.reduce((sum, count) => sum + count, 0);
  const inverseChances = smoothed.map((count) => smoothedSum / (count * shift));
  return ({ firstRow, rowStarts, columns, values }, row, weighted) => {
    const inverseTotal = 1 / rowTotals[firstRow + row];
    for (let at = rowStarts[row], end = rowStarts[row + 1]; at < end; at++) {
      const ratio = values[at] * inverseTotal * inverseChances[columns[at]];
      if (ratio > ABOVE_CHANCE) weighted.push(columns[at], Math.log(ratio) * Math.LOG2E);
    }
  };
}

/** Counts are held in single precision, so a pair exactly at chance may seem a little over it. */
const ABOVE_CHANCE = 1.000001;

export const noAssociations = () =>
  new DataError("no word occurs with a context more often than chance; add text, or lower `shift`");
