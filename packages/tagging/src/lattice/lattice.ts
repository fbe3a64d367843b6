import { withRoom } from "@woodchuck/core";
import type { Transitions } from "./transitions";

/**
 * The tags that each word of one sentence may have, with their log scores. A path takes one candidate from each
 * word, and scores the sum of its candidates and transitions. The arrays are reused from sentence to sentence:
 *
 *     lattice.begin(transitions);
 *     for each word: lattice.add(tag, score) for each candidate, then lattice.endWord();
 *     lattice.finish();
 *
 * Column 0 is the start of the sentence, word i is column i + 1, and the last column is the end.
 *
 * A state is a candidate together with its history. A first-order model has one empty history, and a second-order
 * model has one for each candidate of the column before. State `candidate × histories + history` of a column follows
 * the `history`th of as many equal blocks of the states of the column before, so one recurrence serves both orders.
 */
export class Lattice {
  transitions!: Transitions;
  /** Lets `addWord` leave out the tags that cannot be on the best path. Probabilities need them all. */
  bestPathOnly = false;
  columnCount = 0;
  /** For each column, and one past the last. */
  firstCandidate = new Int32Array(64);
  firstState = new Int32Array(64);
  /** For each candidate. */
  tags = new Int32Array(256);
  scores = new Float64Array(256);
  /** For each state, where the scores of what follows it start in `transitions`. */
  rows = new Int32Array(256);
  private candidateCount = 0;

  get wordCount(): number {
    return this.columnCount - 2;
  }

  get stateCount(): number {
    return this.firstState[this.columnCount];
  }

  begin(transitions: Transitions): void {
    this.transitions = transitions;
    this.columnCount = this.candidateCount = 0;
    this.addBoundary();
  }

  /** Adds a candidate for the current word, which needs at least one, and no tag twice. */
  add(tag: number, score: number): void {
    if (this.candidateCount === this.tags.length) this.reserve(1);
    this.tags[this.candidateCount] = tag;
    this.scores[this.candidateCount++] = score;
  }

  endWord(): void {
    const column = this.columnCount++;
    if (column + 2 > this.firstState.length) {
      this.firstCandidate = withRoom(this.firstCandidate, column + 2);
      this.firstState = withRoom(this.firstState, column + 2);
    }
    const { tags, transitions, candidateCount } = this;
    const first = this.firstCandidate[column];
    const histories = this.historiesAt(column);
    let state = this.firstState[column];
    const endState = state + (candidateCount - first) * histories;
    if (endState > this.rows.length) this.rows = withRoom(this.rows, endState);
    const { rows } = this;
    // The start is its own history.
    const earlier = column === 0 ? 0 : first - histories;
    for (let candidate = first; candidate < candidateCount; candidate++) {
      if (transitions.order === 1) rows[state++] = transitions.rowAfter(tags[candidate], -1);
      else
        for (let history = 0; history < histories; history++)
          rows[state++] = transitions.rowAfter(tags[candidate], tags[earlier + history]);
    }
    this.firstCandidate[column + 1] = candidateCount;
    this.firstState[column + 1] = endState;
  }

  /** Adds a whole word that may have any tag. Its scores start at `offset`, and are multiplied by `scale`. */
  addWord(tagScores: ArrayLike<number>, offset = 0, scale = 1): void {
    const { tagCount, order } = this.transitions;
    if (this.candidateCount + tagCount > this.tags.length) this.reserve(tagCount);
    if (this.bestPathOnly && order === 1) this.addContenders(tagScores, offset, scale);
    else for (let tag = 0; tag < tagCount; tag++) this.add(tag, scale * tagScores[offset + tag]);
    this.endWord();
  }

  finish(): void {
    this.addBoundary();
  }

  historiesAt(column: number): number {
    if (this.transitions.order === 1 || column === 0) return 1;
    return this.firstCandidate[column] - this.firstCandidate[column - 1];
  }

  /** The place of a tag among a column's candidates, or −1. */
  placeOf(column: number, tag: number): number {
    const first = this.firstCandidate[column];
    const count = this.firstCandidate[column + 1] - first;
    const { answers } = this.transitions;
    if (tag < count && answers[this.tags[first + tag]] === tag) return tag;
    for (let place = 0; place < count; place++) if (answers[this.tags[first + place]] === tag) return place;
    return -1;
  }

  /** A path through a tag that trails the word's best by more than its neighbours can make up gains by a swap. */
  private addContenders(tagScores: ArrayLike<number>, offset: number, scale: number): void {
    const { tags, scores, transitions } = this;
    const { tagCount } = transitions;
    let best = 0;
    let bestScore = tagScores[offset];
    for (let tag = 1; tag < tagCount; tag++) {
      if (tagScores[offset + tag] <= bestScore) continue;
      best = tag;
      bestScore = tagScores[offset + tag];
    }
    const gains = transitions.gainsOver(best);
    const least = scale * bestScore;
    let count = this.candidateCount;
    for (let tag = 0; tag < tagCount; tag++) {
      const score = scale * tagScores[offset + tag];
      tags[count] = tag;
      scores[count] = score;
      count += +(score + gains[tag] >= least);
    }
    this.candidateCount = count;
  }

  private addBoundary(): void {
    this.add(this.transitions.tagCount, 0);
    this.endWord();
  }

  private reserve(more: number): void {
    this.tags = withRoom(this.tags, this.candidateCount + more);
    this.scores = withRoom(this.scores, this.candidateCount + more);
  }
}
