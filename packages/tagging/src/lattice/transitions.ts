import { indices, withRoom } from "@woodchuck/core";

/** A model's log scores for one tag following others. The tag numbered `tagCount` is the sentence's start or end. */
export interface TransitionSource {
  readonly tagCount: number;
  /** How many earlier tags a score depends on: 1 for bigrams, 2 for trigrams. */
  readonly order: 1 | 2;
  /**
   * Writes the score of each tag, and then of the end, after `last`; −Infinity forbids one. `beforeLast` is −1
   * where it makes no difference. Finite scores must lie within about ±100.
   */
  fill(row: Float64Array, last: number, beforeLast: number): void;
  /** Whether `beforeLast` makes a difference. The pairs for which it does not share one row. */
  tellsApart?(last: number, beforeLast: number): boolean;
  /**
   * For a model that splits tags more finely than it answers, the answer for each of its own. Paths and
   * probabilities are then in terms of answers, and no word may have two candidates with the same one.
   */
  readonly answers?: Int32Array;
}

/** Rows of transition scores, each made when first needed: 500 tags have too many trigrams for a full table. */
export class Transitions {
  readonly tagCount: number;
  readonly order: 1 | 2;
  readonly answers: Int32Array;
  /** The rows, end to end. `rowAfter` may replace this array and `factors`. */
  scores = new Float64Array(0);
  /** The exponential of each score. */
  factors = new Float64Array(0);
  private used = 0;
  private readonly width: number;
  private readonly rows: Int32Array;
  private readonly advantages: Float64Array;

  constructor(private readonly source: TransitionSource) {
    this.tagCount = source.tagCount;
    this.order = source.order;
    this.answers = source.answers ?? indices(source.tagCount + 1);
    const width = (this.width = source.tagCount + 1);
    this.rows = new Int32Array(source.order === 1 ? width : (width + 1) * width).fill(-1);
    this.advantages = new Float64Array(source.order === 1 ? width * width : 0).fill(NaN);
  }

  /** From a square table of side `tagCount` + 1, laid out as `TagSet.mayFollow` is, and multiplied by `scale`. */
  static fromTable(
    tagCount: number,
    table: ArrayLike<number>,
    mayFollow?: Uint8Array,
    scale = 1,
  ): Transitions {
    return new Transitions({
      tagCount,
      order: 1,
      fill(row, last) {
        for (let next = 0, cell = last * row.length; next < row.length; next++, cell++)
          row[next] = mayFollow?.[cell] === 0 ? -Infinity : scale * table[cell];
      },
    });
  }

  /** Has the rows read from the source again, after training has changed it. */
  forget(): void {
    this.used = 0;
    this.rows.fill(-1);
    this.advantages.fill(NaN);
  }

  /** Where the row for these tags starts in `scores` and `factors`. */
  rowAfter(last: number, beforeLast: number): number {
    const key = (beforeLast + 1) * this.width + last;
    const row = this.rows[key];
    return row >= 0 ? row : (this.rows[key] = this.makeRow(last, beforeLast));
  }

  /** In a first-order model, the most by which any next tag prefers following `tag` to following `rival`. */
  advantage(tag: number, rival: number): number {
    const key = rival * this.width + tag;
    const known = this.advantages[key];
    return Number.isNaN(known) ? (this.advantages[key] = this.measureAdvantage(tag, rival)) : known;
  }

  private makeRow(last: number, beforeLast: number): number {
    if (beforeLast >= 0 && this.source.tellsApart?.(last, beforeLast) === false)
      return this.rowAfter(last, -1);
    const row = this.used;
    this.used += this.width;
    this.scores = withRoom(this.scores, this.used);
    this.factors = withRoom(this.factors, this.used);
    this.source.fill(this.scores.subarray(row, this.used), last, beforeLast);
    for (let cell = row; cell < this.used; cell++) this.factors[cell] = Math.exp(this.scores[cell]);
    return row;
  }

  private measureAdvantage(tag: number, rival: number): number {
    const row = this.rowAfter(tag, -1);
    const rivalRow = this.rowAfter(rival, -1);
    let most = -Infinity;
    for (let next = 0; next < this.width; next++) {
      // NaN, where both are forbidden, never compares greater.
      const difference = this.scores[row + next] - this.scores[rivalRow + next];
      if (difference > most) most = difference;
    }
    return most;
  }
}
