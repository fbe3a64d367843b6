/** A smaller tile would not repay handing it to a thread. */
const PAIRS_PER_TILE = 2 ** 15;
const MOST_BITS = 6;

/**
 * Deals words, or contexts, into groups like cards. They are numbered by frequency, so the groups weigh
 * much the same. A group's rows lie together: scattered over many pages, they take twice as long to reach.
 */
export class Grouping {
  readonly groups: number;
  /** The rows of all groups. A few at their ends may be spare. */
  readonly rowCount: number;
  private readonly bits: number;
  private readonly groupSize: number;

  constructor(
    readonly idCount: number,
    pairs: number,
  ) {
    this.bits = Math.min(MOST_BITS, Math.max(0, Math.floor(Math.log2(pairs / PAIRS_PER_TILE) / 2)));
    this.groups = 1 << this.bits;
    this.groupSize = Math.ceil(idCount / this.groups);
    this.rowCount = this.groups * this.groupSize;
  }

  groupOf(id: number): number {
    return id & (this.groups - 1);
  }

  rowOf(id: number): number {
    return this.groupOf(id) * this.groupSize + (id >> this.bits);
  }
}
