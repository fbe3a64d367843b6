import { indices, type SparseMatrix, type SparseMatrixBuilder } from "@woodchuck/core";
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

export interface WeightingNumbers {
  readonly scheme: Scheme;
  /** What each feature's value is multiplied by, such as its IDF; 0 leaves it out. Without them, 1. */
  readonly factors?: Float32Array;
  /** What is first taken from each measurement. Without them, 0. */
  readonly centres?: Float32Array;
  /** Under TF-IDF, the length that each span of a row is scaled to. */
  readonly lengths: readonly number[];
}

/** Turns rows of counts into rows of values. `fitWeighting` makes one. */
export class Weighting implements WeightingNumbers {
  readonly scheme: Scheme;
  readonly factors: Float32Array | undefined;
  readonly centres: Float32Array | undefined;
  readonly lengths: readonly number[];
  private readonly spans: Span[];
  /** The features with a centre. They have a value even where their measurement is 0, and so left out of a row. */
  private readonly centred: Map<number, number>;

  constructor(blocks: readonly FeatureBlock[], { scheme, factors, centres, lengths }: WeightingNumbers) {
    this.scheme = scheme;
    this.factors = factors;
    this.centres = centres;
    this.lengths = lengths;
    this.spans = spansOf(blocks);
    const centred = indices(centres?.length ?? 0).filter((feature) => centres?.[feature]);
    this.centred = new Map(Array.from(centred, (feature, position) => [feature, position]));
  }

  /** Whether values are the counts themselves. */
  get isIdentity(): boolean {
    return this.scheme === "count" && !this.factors;
  }

  /** Appends the values for one row of `counts` to `matrix`. */
  weigh(counts: SparseMatrix, row: number, matrix: SparseMatrixBuilder): void {
    const { scheme, factors, centres, spans, centred } = this;
    const { columns: features, values: amounts } = counts;
    const rowEnd = counts.rowStarts[row + 1];
    let entry = counts.rowStarts[row];
    const firstCentred = matrix.entryCount;
    if (centres)
      for (const feature of centred.keys())
        matrix.push(feature, -centres[feature] * (factors?.[feature] ?? 1));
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
        const feature = features[entry];
        const count = amounts[entry];
        const factor = factors ? factors[feature] : 1;
        if (numeric && centres?.[feature]) {
          values[firstCentred + (centred.get(feature) ?? 0)] = (count - centres[feature]) * factor;
          continue;
        }
        const value = factor * (raw ? count : sublinear && count > 1 ? 1 + Math.log(count) : 1);
        if (value === 0) continue;
        columns[length] = feature;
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
