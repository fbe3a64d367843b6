import { withRoom } from "@woodchuck/core";
import type { Lattice } from "./lattice";

/** A candidate counts as no further than this below its word's best, so that some allowed path always has weight. */
const WIDEST_GAP = 200;

/**
 * Sums over all the paths through a lattice, each weighted by the exponential of its score:
 *
 *     αₜ(s) = ψₜ(s) Σᵣ αₜ₋₁(r) M(r, s)        βₜ₋₁(r) = Σₛ M(r, s) ψₜ(s) βₜ(s)
 *
 * where ψ and M are the exponentials of the candidates' and the transitions' scores. Each column's ψ is rescaled so
 * that its α sums to 1. Nothing then underflows in a long sentence, and αₜ(s) βₜ(s) is the probability of a state.
 */
export class ForwardBackward {
  private lattice!: Lattice;
  private alpha = new Float64Array(256);
  private beta = new Float64Array(256);
  private psi = new Float64Array(256);

  /** Returns the log of the sum. The other methods then answer for this lattice, until it is refilled. */
  run(lattice: Lattice): number {
    this.lattice = lattice;
    const { columnCount, stateCount, firstState } = lattice;
    this.alpha = withRoom(this.alpha, stateCount).fill(0, 0, stateCount);
    this.beta = withRoom(this.beta, stateCount).fill(1, firstState[columnCount - 1], stateCount);
    this.psi = withRoom(this.psi, lattice.firstCandidate[columnCount]!);
    this.alpha[0] = 1;
    let logSum = 0;
    for (let column = 1; column < columnCount; column++)
      logSum += this.exponentiate(column) + this.forward(column);
    for (let column = columnCount - 1; column > 0; column--) this.backward(column);
    return logSum;
  }

  /** The probability that a word has a tag. */
  marginal(word: number, tag: number): number {
    const { lattice, alpha, beta } = this;
    const place = lattice.placeOf(word + 1, tag);
    if (place < 0) return 0;
    const histories = lattice.historiesAt(word + 1);
    const first = lattice.firstState[word + 1]! + place * histories;
    let sum = 0;
    for (let state = first; state < first + histories; state++) sum += alpha[state]! * beta[state]!;
    return Math.min(sum, 1);
  }

  /** The probability that every word from `firstWord` up to `endWord` has its tag in `path`, which is indexed by word. */
  stretch(path: ArrayLike<number>, firstWord: number, endWord: number): number {
    const { lattice, alpha, beta, psi } = this;
    const { firstState, firstCandidate, rows, transitions } = lattice;
    const firstPlace = lattice.placeOf(firstWord + 1, path[firstWord]!);
    if (firstPlace < 0) return 0;
    const histories = lattice.historiesAt(firstWord + 1);
    let sum = 0;
    for (let history = 0; history < histories; history++) {
      let place = firstPlace;
      let state = firstState[firstWord + 1]! + place * histories + history;
      let weight = alpha[state]!;
      for (let column = firstWord + 2; column <= endWord; column++) {
        const next = lattice.placeOf(column, path[column - 1]!);
        if (next < 0) return 0;
        const candidate = firstCandidate[column]! + next;
        weight *= transitions.factors[rows[state]! + lattice.tags[candidate]!]! * psi[candidate]!;
        state =
          firstState[column]! + (transitions.order === 1 ? next : next * lattice.historiesAt(column) + place);
        place = next;
      }
      sum += weight * beta[state]!;
    }
    return Math.min(sum, 1);
  }

  /** Sets a column's ψ relative to its best score, which it returns. */
  private exponentiate(column: number): number {
    const { scores, firstCandidate } = this.lattice;
    const first = firstCandidate[column]!;
    const end = firstCandidate[column + 1]!;
    let best = -Infinity;
    for (let candidate = first; candidate < end; candidate++)
      if (scores[candidate]! > best) best = scores[candidate]!;
    for (let candidate = first; candidate < end; candidate++) {
      const score = scores[candidate]!;
      this.psi[candidate] = score === -Infinity ? 0 : Math.exp(Math.max(score - best, -WIDEST_GAP));
    }
    return best;
  }

  /** Sets a column's α, and returns the log of what it was divided by. */
  private forward(column: number): number {
    const { lattice, alpha, psi } = this;
    const { tags, rows, firstState, firstCandidate } = lattice;
    const { factors } = lattice.transitions;
    const here = firstState[column]!;
    const first = firstCandidate[column]!;
    const end = firstCandidate[column + 1]!;
    const histories = lattice.historiesAt(column);
    const blockSize = ((here - firstState[column - 1]!) / histories) | 0;

    for (let history = 0, from = firstState[column - 1]!; history < histories; history++) {
      for (const blockEnd = from + blockSize; from < blockEnd; from++) {
        const weight = alpha[from]!;
        const row = rows[from]!;
        for (let candidate = first, state = here + history; candidate < end; candidate++, state += histories)
          alpha[state]! += weight * factors[row + tags[candidate]!]!;
      }
    }

    let sum = 0;
    for (let candidate = first, state = here; candidate < end; candidate++)
      for (let history = 0; history < histories; history++) sum += alpha[state++]! *= psi[candidate]!;
    const scale = sum > 0 ? 1 / sum : 0;
    for (let candidate = first; candidate < end; candidate++) psi[candidate]! *= scale;
    for (let state = here; state < firstState[column + 1]!; state++) alpha[state]! *= scale;
    return Math.log(sum);
  }

  /** Sets β of the column before. */
  private backward(column: number): void {
    const { lattice, alpha, beta, psi } = this;
    const { tags, rows, firstState, firstCandidate } = lattice;
    const { factors } = lattice.transitions;
    const here = firstState[column]!;
    const first = firstCandidate[column]!;
    const end = firstCandidate[column + 1]!;
    const histories = lattice.historiesAt(column);
    const blockSize = ((here - firstState[column - 1]!) / histories) | 0;

    for (let history = 0, from = firstState[column - 1]!; history < histories; history++) {
      for (const blockEnd = from + blockSize; from < blockEnd; from++) {
        const row = rows[from]!;
        let sum = 0;
        // The β of a state that no path reaches is never needed, and could grow without bound.
        if (alpha[from]! > 0)
          for (
            let candidate = first, state = here + history;
            candidate < end;
            candidate++, state += histories
          )
            sum += factors[row + tags[candidate]!]! * psi[candidate]! * beta[state]!;
        beta[from] = sum;
      }
    }
  }
}
