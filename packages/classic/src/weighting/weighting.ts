import type { SparseMatrix, SparseMatrixBuilder } from "@woodchuck/core";
import type { FeatureBlock } from "../features/block";
import type { Scheme } from "./options";

/** Neighbouring blocks that are scaled to one length together. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly numeric: boolean;
}

/** Words and word n-grams of one field make one span. Every other block is its own. */
export function spansOf(blocks: readonly FeatureBlock[]): Span[] {
  const spans: Span[] = [];
  blocks.forEach(({ kind, field, start, end, numeric }, index) => {
    const continues =
      kind === "ngrams" && blocks[index - 1]?.kind === "words" && blocks[index - 1].field === field;
    spans.push({ start: continues ? (spans.pop()?.start ?? start) : start, end, numeric });
  });
  return spans;
}

/** Turns rows of counts into rows of values. `fitWeighting` makes one. */
export class Weighting {
  private readonly spans: Span[];

  /**
   * @param factors What each feature's value is multiplied by, such as its IDF; 0 leaves it out. Without them, 1.
   * @param lengths Under TF-IDF, the length that each span of a row is scaled to.
   */
  constructor(
    blocks: readonly FeatureBlock[],
    readonly scheme: Scheme,
    readonly factors: Float32Array | undefined,
    readonly lengths: readonly number[],
  ) {
    this.spans = spansOf(blocks);
  }

  /** Whether values are the counts themselves. */
  get isIdentity(): boolean {
    return this.scheme === "count" && !this.factors;
  }

  /** Appends the values for one row of `counts` to `matrix`. */
  weigh(counts: SparseMatrix, row: number, matrix: SparseMatrixBuilder): void {
    const { scheme, factors, spans } = this;
    const { columns: features, values: amounts } = counts;
    const rowEnd = counts.rowStarts[row + 1];
    let entry = counts.rowStarts[row];
    matrix.reserve(rowEnd - entry);
    const { columns, values } = matrix;
    let length = matrix.entryCount;
    for (let span = 0; span < spans.length; span++) {
      const { end, numeric } = spans[span];
      const raw = numeric || scheme === "count";
      const sublinear = !raw && scheme === "tfidf";
      const first = length;
      let squares = 0;
      for (; entry < rowEnd && features[entry] < end; entry++) {
        const count = amounts[entry];
        const amount = raw ? count : sublinear && count > 1 ? 1 + Math.log(count) : 1;
        const value = factors ? amount * factors[features[entry]] : amount;
        if (value === 0) continue;
        columns[length] = features[entry];
        values[length++] = value;
        squares += value * value;
      }
      if (!sublinear) continue;
      const scale = this.lengths[span] / Math.sqrt(squares);
      for (let at = first; at < length; at++) values[at] *= scale;
    }
    matrix.entryCount = length;
    matrix.endRow();
  }
}
