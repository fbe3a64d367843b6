import { withRoom } from "@woodchuck/core";
import type { Lattice } from "./lattice";
import { type ColumnSteps, sumPaths } from "./sum-paths";

/** A candidate counts as no further than this below its word's best, so that some allowed path always has weight. */
const WIDEST_GAP = 200;

/** Probabilities under the distribution that weights each path of a lattice by the exponential of its score. */
export class ForwardBackward implements ColumnSteps {
  private lattice!: Lattice;
  private alpha = new Float64Array(256);
  private beta = new Float64Array(256);
  private psi = new Float64Array(256);

  /** Returns the log of the sum of the weights. `marginal` and `stretch` then answer for this lattice, until it is refilled. */
  run(lattice: Lattice): number {
    this.lattice = lattice;
    const { columnCount, stateCount, firstState } = lattice;
    this.alpha = withRoom(this.alpha, stateCount).fill(0, 0, stateCount);
    this.beta = withRoom(this.beta, stateCount).fill(1, firstState[columnCount - 1], stateCount);
    this.psi = withRoom(this.psi, lattice.firstCandidate[columnCount]);
    this.alpha[0] = 1;
    return sumPaths(this, columnCount);
  }

  /** The probability that a word has a tag. */
  marginal(word: number, tag: number): number {
    const { lattice, alpha, beta } = this;
    const place = lattice.placeOf(word + 1, tag);
    if (place < 0) return 0;
    const histories = lattice.historiesAt(word + 1);
    const first = lattice.firstState[word + 1] + place * histories;
    let sum = 0;
    for (let state = first; state < first + histories; state++) sum += alpha[state] * beta[state];
    return Math.min(sum, 1);
  }

  /** The probability that every word from `firstWord` up to `endWord` has its tag in `path`, which is indexed by word. */
  stretch(path: ArrayLike<number>, firstWord: number, endWord: number): number {
    const { lattice, alpha, beta, psi } = this;
    const { firstState, firstCandidate, rows, transitions } = lattice;
    const firstPlace = lattice.placeOf(firstWord + 1, path[firstWord]);
    if (firstPlace < 0) return 0;
    const histories = lattice.historiesAt(firstWord + 1);
    let sum = 0;
    for (let history = 0; history < histories; history++) {
      let place = firstPlace;
      let state = firstState[firstWord + 1] + place * histories + history;
      let weight = alpha[state];
      for (let column = firstWord + 2; column <= endWord; column++) {
        const next = lattice.placeOf(column, path[column - 1]);
        if (next < 0) return 0;
        const candidate = firstCandidate[column] + next;
        weight *= transitions.factors[rows[state] + lattice.tags[candidate]] * psi[candidate];
        state =
          firstState[column] + (transitions.order === 1 ? next : next * lattice.historiesAt(column) + place);
        place = next;
      }
      sum += weight * beta[state];
    }
    return Math.min(sum, 1);
  }

  exponentiate(column: number): number {
    const { scores, firstCandidate } = this.lattice;
    const first = firstCandidate[column];
    const end = firstCandidate[column + 1];
    let best = -Infinity;
    for (let candidate = first; candidate < end; candidate++)
      if (scores[candidate] > best) best = scores[candidate];
    for (let candidate = first; candidate < end; candidate++) {
      const score = scores[candidate];
      this.psi[candidate] = score === -Infinity ? 0 : Math.exp(Math.max(score - best, -WIDEST_GAP));
    }
    return best;
  }

  propagate(column: number): number {
    const { lattice, alpha, psi } = this;
    const { tags, rows, firstState, firstCandidate } = lattice;
    const { factors } = lattice.transitions;
    const here = firstState[column];
    const first = firstCandidate[column];
    const end = firstCandidate[column + 1];
    const histories = lattice.historiesAt(column);
    const blockSize = ((here - firstState[column - 1]) / histories) | 0;

    for (let history = 0, from = firstState[column - 1]; history < histories; history++) {
      for (const blockEnd = from + blockSize; from < blockEnd; from++) {
        const weight = alpha[from];
        const row = rows[from];
        for (let candidate = first, state = here + history; candidate < end; candidate++, state += histories)
          alpha[state] += weight * factors[row + tags[candidate]];
      }
    }

    let sum = 0;
    for (let candidate = first, state = here; candidate < end; candidate++)
      for (let history = 0; history < histories; history++) sum += alpha[state++] *= psi[candidate];
    return sum;
  }

  rescale(column: number, scale: number): void {
    const { alpha, psi } = this;
    const { firstState, firstCandidate } = this.lattice;
    for (let at = firstCandidate[column]; at < firstCandidate[column + 1]; at++) psi[at] *= scale;
    for (let at = firstState[column]; at < firstState[column + 1]; at++) alpha[at] *= scale;
  }

  pullBack(column: number): void {
    const { lattice, alpha, beta, psi } = this;
    const { tags, rows, firstState, firstCandidate } = lattice;
    const { factors } = lattice.transitions;
    const here = firstState[column];
    const first = firstCandidate[column];
    const end = firstCandidate[column + 1];
    const histories = lattice.historiesAt(column);
    const blockSize = ((here - firstState[column - 1]) / histories) | 0;

    for (let history = 0, from = firstState[column - 1]; history < histories; history++) {
      for (const blockEnd = from + blockSize; from < blockEnd; from++) {
        const row = rows[from];
        let sum = 0;
        // The β of a state that no path reaches is never needed, and could grow without bound.
        if (alpha[from] > 0)
          for (
            let candidate = first, state = here + history;
            candidate < end;
            candidate++, state += histories
          )
            sum += factors[row + tags[candidate]] * psi[candidate] * beta[state];
        beta[from] = sum;
      }
    }
  }
}
