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
  /** The rows, end to end. `rowAfter` may replace this array. */
  scores = new Float64Array(0);
  private exponentials = new Float64Array(0);
  private exponentiated = 0;
  private used = 0;
  private readonly width: number;
  private readonly rows: Int32Array;
  private readonly advantages: Float64Array;
  private readonly gains: (Float64Array | undefined)[];
  private readonly followers: (Int32Array | undefined)[];

  constructor(private readonly source: TransitionSource) {
    this.tagCount = source.tagCount;
    this.order = source.order;
    this.answers = source.answers ?? indices(source.tagCount + 1);
    const width = (this.width = source.tagCount + 1);
    this.rows = new Int32Array(source.order === 1 ? width : (width + 1) * width).fill(-1);
    this.advantages = new Float64Array(source.order === 1 ? width * width : 0).fill(NaN);
    this.gains = new Array<undefined>(width).fill(undefined);
    this.followers = new Array<undefined>(width).fill(undefined);
  }

  /** The exponential of each score. The best path needs none, so they are worked out when they are asked for. */
  get factors(): Float64Array {
    if (this.exponentiated === this.used) return this.exponentials;
    const factors = (this.exponentials = withRoom(this.exponentials, this.used));
    for (let cell = this.exponentiated; cell < this.used; cell++) factors[cell] = Math.exp(this.scores[cell]);
    this.exponentiated = this.used;
    return factors;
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

  /** Has the rows read from the source again, after training has changed it. What is forbidden must stay the same. */
  forget(): void {
    this.used = this.exponentiated = 0;
    this.gains.fill(undefined);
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

  /** In a first-order model, the most that each tag can gain over `rival` from the tags before and after it. */
  gainsOver(rival: number): Float64Array {
    return (this.gains[rival] ??= this.measureGains(rival));
  }

  /** In a first-order model, the tags that may come after `tag`. */
  followersOf(tag: number): Int32Array {
    return (this.followers[tag] ??= this.findFollowers(tag));
  }

  private findFollowers(tag: number): Int32Array {
    const row = this.rowAfter(tag, -1);
    return indices(this.width).filter((next) => this.scores[row + next] > -Infinity);
  }

  private measureGains(rival: number): Float64Array {
    const gains = new Float64Array(this.tagCount).fill(-Infinity);
    for (let last = 0; last < this.width; last++) {
      const row = this.rowAfter(last, -1);
      const { scores } = this;
      for (let tag = 0; tag < gains.length; tag++) {
        const difference = scores[row + tag] - scores[row + rival];
        if (difference > gains[tag]) gains[tag] = difference;
      }
    }
    for (let tag = 0; tag < gains.length; tag++) gains[tag] += this.advantage(tag, rival);
    // Even a rival that no path can take stays, so that the word has a candidate.
    gains[rival] = 0;
    return gains;
  }

  private makeRow(last: number, beforeLast: number): number {
    if (beforeLast >= 0 && this.source.tellsApart?.(last, beforeLast) === false)
      return this.rowAfter(last, -1);
    const row = this.used;
    this.used += this.width;
    this.scores = withRoom(this.scores, this.used);
    this.source.fill(this.scores.subarray(row, this.used), last, beforeLast);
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
