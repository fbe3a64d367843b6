import { type Given, IntList, option, OptionError, resolveOptions } from "@woodchuck/core";
import { editDistance } from "./edit-distance";
import { levenshtein } from "./levenshtein";
import { writeCodePoints } from "./symbols";
import { buildTrie, type Trie } from "./trie";
import { MAX_DEPTH, MAX_EDITS, MAX_QUERY_LENGTH, TrieSearcher } from "./trie-search";

export const nearestOptions = /* @__PURE__ */ (() => ({
  maxDistance: option.integer(2, "most edits between a word and its matches", { max: MAX_EDITS }),
  top: option.integer(10, "how many matches to list", { min: 1 }),
  transpositions: option.choice(
    "restricted",
    ["none", "restricted"],
    "whether a swap of two neighbours is one edit",
  ),
}))();

export type NearestOptions = Given<typeof nearestOptions>;

export interface NearWord {
  readonly word: string;
  /** Where the word first occurs in the list that was indexed. */
  readonly id: number;
  readonly distance: number;
}

/** Finds the words of a dictionary that are within a few edits of a query. */
export class WordIndex {
  readonly words: readonly string[];
  private readonly starts: Int32Array;
  private readonly forwards: Trie;
  private readonly backwards: Trie;
  private readonly searcher: TrieSearcher;
  private readonly letters = new IntList();

  /** Of two matches at one distance, the earlier in `words` comes first: list common words first. */
  constructor(words: Iterable<string>) {
    if (typeof words === "string") throw new OptionError("a dictionary must be a list of strings");
    this.words = Array.from(words);
    this.starts = new Int32Array(this.words.length + 1);
    const all = new IntList();
    let alphabetSize = 0;
    this.words.forEach((word, id) => {
      alphabetSize = Math.max(alphabetSize, this.spell(word) + 1);
      for (let at = 0; at < this.letters.length; at++) all.push(this.letters.items[at]);
      this.starts[id + 1] = all.length;
    });
    const spellings = { letters: all.items, starts: this.starts, alphabetSize };
    this.forwards = buildTrie(spellings, false, MAX_DEPTH);
    this.backwards = buildTrie(spellings, true, MAX_DEPTH);
    this.searcher = new TrieSearcher(alphabetSize);
  }

  /** The `top` nearest words, nearest first. */
  nearest(word: string, options: NearestOptions = {}): NearWord[] {
    const { maxDistance, top, transpositions } = resolveOptions(nearestOptions, options);
    // Each further edit costs several times the last, so starting small loses little. A scan is done once.
    this.spell(word);
    let edits = this.letters.length > MAX_QUERY_LENGTH ? maxDistance : 0;
    for (; ; edits++) {
      const found = this.search(word, edits, transpositions === "restricted");
      if (found.length >= top || edits === maxDistance) return found.slice(0, top);
    }
  }

  /** Every word within `maxDistance`, nearest first. */
  within(word: string, options: Omit<NearestOptions, "top"> = {}): NearWord[] {
    const { maxDistance, transpositions } = resolveOptions(nearestOptions, options);
    return this.search(word, maxDistance, transpositions === "restricted");
  }

  /** Puts a word's code points in `letters`, and returns a bound on them. */
  private spell(word: string): number {
    if (typeof word !== "string") throw new OptionError(`a word must be a string, not ${typeof word}`);
    return writeCodePoints(word, this.letters);
  }

  private search(word: string, maxEdits: number, swaps: boolean): NearWord[] {
    this.spell(word);
    const distances =
      this.letters.length > MAX_QUERY_LENGTH ? this.scan(word, maxEdits, swaps) : this.walk(maxEdits, swaps);
    const found: NearWord[] = [];
    distances.forEach((distance, id) => found.push({ word: this.words[id], id, distance }));
    return found.sort((a, b) => a.distance - b.distance || a.id - b.id);
  }

  /**
   * A match has few edits in the query's first part, or else few in its last. Searching from each end
   * with that limit avoids the top of the trie, where every branch would stay alive (Mihov and Schulz 2004).
   */
  private walk(maxEdits: number, swaps: boolean): Map<number, number> {
    const query: number[] = [];
    for (let at = 0; at < this.letters.length; at++) query.push(this.letters.items[at]);
    const distances = new Map<number, number>();
    const keepLeast = (id: number, edits: number) => {
      if (edits < (distances.get(id) ?? Infinity)) distances.set(id, edits);
    };
    const walkFrom = (trie: Trie, earlyLetters: number, earlyEdits: number) =>
      this.searcher.run(trie, { query, maxEdits, swaps, earlyLetters, earlyEdits }, keepLeast);

    const headEdits = maxEdits >> 1;
    const headLetters = Math.round(((query.length + 1) * (headEdits + 1)) / (maxEdits + 1));
    walkFrom(this.forwards, headLetters, headEdits);
    query.reverse();
    if (maxEdits > 0) walkFrom(this.backwards, query.length + 1 - headLetters, maxEdits - headEdits - 1);
    return distances;
  }

  /** Compares a query that is too long for the automaton with each word of about its length. */
  private scan(query: string, maxDistance: number, swaps: boolean): Map<number, number> {
    const { words, starts, letters } = this;
    const distances = new Map<number, number>();
    const seen = new Set<string>();
    for (let id = 0; id < words.length; id++) {
      if (Math.abs(starts[id + 1] - starts[id] - letters.length) > maxDistance) continue;
      // A swap saves at most one edit in two, so the quick distance rules out nearly every word.
      let distance = levenshtein(query, words[id], swaps ? 2 * maxDistance : maxDistance);
      if (distance === Infinity || seen.has(words[id])) continue;
      seen.add(words[id]);
      if (swaps) distance = editDistance(query, words[id], { transpositions: "restricted", maxDistance });
      if (distance <= maxDistance) distances.set(id, distance);
    }
    return distances;
  }
}
