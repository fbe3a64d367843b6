import { NO_WORD, type Trie } from "./trie";

/** A query has a state for each of its prefixes, and all must fit one word. */
export const MAX_QUERY_LENGTH = 30;
export const MAX_EDITS = 8;
/** No longer word is within reach of a query. */
export const MAX_DEPTH = MAX_QUERY_LENGTH + MAX_EDITS;

const LEVELS = MAX_EDITS + 1;

export interface Search {
  readonly query: readonly number[];
  readonly maxEdits: number;
  readonly swaps: boolean;
  /** Until this many letters of the query are read, only `earlyEdits` edits are allowed. */
  readonly earlyLetters: number;
  readonly earlyEdits: number;
}

/**
 * Walks a trie with the query's Levenshtein automaton, simulated in bits (Wu and Manber 1992). Bit j of
 * the state for e edits says that the path so far is within e edits of the query's first j letters.
 */
export class TrieSearcher {
  /** For each letter, bit j is set if the query's jth letter, from 1, is that one. Zero between searches. */
  private readonly masks: Int32Array;
  /** A state for each depth and number of edits. */
  private readonly states = new Int32Array((MAX_DEPTH + 2) * LEVELS);
  /** For each number of edits, the bits that may be set. */
  private readonly allowed = new Int32Array(LEVELS);

  constructor(alphabetSize: number) {
    this.masks = new Int32Array(alphabetSize);
  }

  /** Reports each word that the search reaches, with the fewest edits by which it does. */
  run(trie: Trie, search: Search, onWord: (word: number, edits: number) => void): void {
    const { query, maxEdits, swaps, earlyLetters, earlyEdits } = search;
    const { letters, firstChild, words } = trie;
    const { masks, states, allowed } = this;
    const whole = 1 << query.length;
    const prefixes = whole | (whole - 1);

    const visit = (node: number, here: number, lastMatches: number): void => {
      if (states[here + maxEdits] & whole && words[node] !== NO_WORD) {
        let edits = 0;
        while (!(states[here + edits] & whole)) edits++;
        onWord(words[node], edits);
      }
      const next = here + LEVELS;
      // Most letters match nothing that can come next. They all lead to one state, which is often dead.
      const live = states[here + maxEdits] | (lastMatches && states[here - LEVELS + maxEdits]);
      const expected = (live << 1) | (swaps ? live << 2 : 0);
      let othersDie = false;
      for (let child = firstChild[node], end = firstChild[node + 1]; child < end; child++) {
        const matches = masks[letters[child]];
        const isOther = (matches & expected) === 0;
        if (isOther && othersDie) continue;
        const swapped = (matches << 1) & lastMatches;
        let state = (states[next] = (states[here] << 1) & matches);
        // A swap is half done if this letter is the one after the next.
        let swapping = 0;
        for (let edits = 1; edits <= maxEdits; edits++) {
          const fewer = states[here + edits - 1];
          const matched = (states[here + edits] << 1) & matches;
          // An extra letter in the word, a substitution, and a letter of the query left out.
          let reached = matched | fewer | (fewer << 1) | (state << 1);
          if (swapped !== 0) reached |= (states[here - LEVELS + edits - 1] << 2) & swapped;
          states[next + edits] = state |= reached & allowed[edits];
          swapping |= (fewer << 2) & matches & allowed[edits];
        }
        if (state !== 0 || (swaps && swapping !== 0)) visit(child, next, swaps ? matches : 0);
        else if (isOther) othersDie = true;
      }
    };

    for (let edits = 0, state = 1; edits <= maxEdits; edits++) {
      allowed[edits] = edits <= earlyEdits ? prefixes : prefixes & (-1 << earlyLetters);
      if (edits > 0) state |= (state << 1) & allowed[edits];
      states[edits] = state;
    }
    query.forEach((letter, place) => {
      if (letter < masks.length) masks[letter] |= 2 << place;
    });
    visit(0, 0, 0);
    for (const letter of query) if (letter < masks.length) masks[letter] = 0;
  }
}
