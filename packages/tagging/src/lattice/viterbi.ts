import { withRoom } from "@woodchuck/core";
import type { Lattice } from "./lattice";

/**
 * Finds the best path through a lattice:
 *
 *     δₜ(s) = max over r of [δₜ₋₁(r) + transition(r, s)] + scoreₜ(s)
 */
export class Viterbi {
  /** The score of the last path found. It is −Infinity if every path is forbidden, and the tags are then arbitrary. */
  score = 0;
  private path = new Int32Array(64);
  /** For each state, the place in the column before of the state from which it is best reached. */
  private backPointers = new Int32Array(256);
  /** δ of two neighbouring columns. */
  private previous = new Float64Array(64);
  private current = new Float64Array(64);
  /** In a first-order model, the place of each tag in the last column that had it. */
  private places = new Int32Array(64);

  /**
   * The best tag of each word, in the first `wordCount` places of an array that the next call reuses. States more
   * than `beam` below the best of their column are dropped, which is quicker and may miss the best path.
   */
  decode(lattice: Lattice, beam = Infinity): Int32Array {
    if (lattice.stateCount > this.backPointers.length) this.backPointers = new Int32Array(lattice.stateCount);
    this.places = withRoom(this.places, lattice.transitions.tagCount + 1);
    this.current[0] = 0;
    let leader = 0;
    for (let column = 1; column < lattice.columnCount; column++)
      leader = this.advance(lattice, column, leader, beam);
    this.score = this.current[leader];
    // The beam may have kept only dead ends.
    if (this.score === -Infinity && beam < Infinity) return this.decode(lattice);
    return this.traceBack(lattice, leader);
  }

  /** Works out δ for a column, given the best state of the column before, and returns its own best state. */
  private advance(lattice: Lattice, column: number, leader: number, beam: number): number {
    const { transitions, tags, scores, rows, firstState, firstCandidate } = lattice;
    const before = firstState[column - 1];
    const here = firstState[column];
    const stateCount = firstState[column + 1] - here;
    const first = firstCandidate[column];
    const end = firstCandidate[column + 1];
    const histories = lattice.historiesAt(column);
    const blockSize = ((here - before) / histories) | 0;

    const previous = this.current;
    const current = stateCount > this.previous.length ? new Float64Array(2 * stateCount) : this.previous;
    this.previous = previous;
    this.current = current;
    const { backPointers, places } = this;
    const transitionScores = transitions.scores;
    const lead = previous[leader];
    const firstOrder = transitions.order === 1;

    for (let state = 0; state < stateCount; state++) {
      current[state] = -Infinity;
      backPointers[here + state] = leader;
      if (firstOrder) places[tags[first + state]] = state;
    }
    for (let history = 0, from = 0; history < histories; history++) {
      for (const blockEnd = from + blockSize; from < blockEnd; from++) {
        const reached = previous[from];
        if (reached < lead - beam) continue;
        // A state that trails the leader by more than any transition can make up is on no best path.
        if (firstOrder && reached + transitions.advantage(tags[before + from], tags[before + leader]) < lead)
          continue;
        const row = rows[before + from];
        const followers = firstOrder ? transitions.followersOf(tags[before + from]) : undefined;
        // Within a span few tags may follow, and it is quicker to go through those than through the candidates.
        if (followers && 2 * followers.length < stateCount) {
          for (let at = 0; at < followers.length; at++) {
            const tag = followers[at];
            const state = places[tag];
            const score = reached + transitionScores[row + tag];
            if (state < stateCount && tags[first + state] === tag && score > current[state]) {
              current[state] = score;
              backPointers[here + state] = from;
            }
          }
          continue;
        }
        for (let candidate = first, state = history; candidate < end; candidate++, state += histories) {
          const score = reached + transitionScores[row + tags[candidate]];
          if (score > current[state]) {
            current[state] = score;
            backPointers[here + state] = from;
          }
        }
      }
    }

    let best = 0;
    for (let candidate = first, state = 0; candidate < end; candidate++) {
      for (let history = 0; history < histories; history++, state++) {
        current[state] += scores[candidate];
        if (current[state] > current[best]) best = state;
      }
    }
    return best;
  }

  private traceBack(lattice: Lattice, last: number): Int32Array {
    const path = (this.path = withRoom(this.path, lattice.wordCount));
    for (let column = lattice.wordCount, state = last; column > 0; column--) {
      state = this.backPointers[lattice.firstState[column + 1] + state];
      const candidate = lattice.firstCandidate[column] + ((state / lattice.historiesAt(column)) | 0);
      path[column - 1] = lattice.transitions.answers[lattice.tags[candidate]];
    }
    return path;
  }
}
