import { OptionError } from "@woodchuck/core";

export interface ScoredRow {
  readonly id: number;
  readonly score: number;
}

/** Keeps the `count` highest scores of a stream of rows. Of equals, the earlier row wins. */
export class BestRows {
  private readonly kept: ScoredRow[] = [];
  private cutOff = -Infinity;

  constructor(
    private readonly count: number,
    private readonly excluded: readonly number[],
  ) {
    if (!(count >= 0))
      throw new OptionError(`the number of results must be 0 or more, not ${JSON.stringify(count)}`);
  }

  /** Considers `width` rows from `first` on, whose scores begin at `start`. */
  offer(scores: Float32Array, start: number, first: number, width: number): void {
    const end = start + width;
    for (let at = start; (at = firstOver(scores, at, end, this.cutOff)) < end; at++) {
      const id = first + at - start;
      if (this.excluded.includes(id)) continue;
      // Trimming at twice the count spreads the cost of a sort over many candidates.
      if (this.kept.push({ id, score: scores[at] }) > 2 * this.count)
        this.cutOff = this.ranked().at(-1)?.score ?? Infinity;
    }
  }

  /** Best first. */
  ranked(): ScoredRow[] {
    this.kept.sort((a, b) => b.score - a.score || a.id - b.id).splice(this.count);
    return this.kept;
  }
}

function firstOver(scores: Float32Array, at: number, end: number, bar: number): number {
  while (at < end && !(scores[at] > bar)) at++;
  return at;
}
