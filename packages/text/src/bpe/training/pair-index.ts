import { IntList, withRoom } from "@woodchuck/core";
import { ABSENT, PairTable } from "../pair-table";

const NONE = -1;

// The fields of a position lie side by side, since a merge jumps to one and reads them all.
const POSITION = 4;
/** The pair that starts here, or `NONE` at the end of a word and where a token was merged away. */
const PAIR = 0;
const PREVIOUS = 1;
const NEXT = 2;
const WORD = 3;

/**
 * The words of a corpus as linked lists of tokens, with the count and the places of every adjacent
 * pair. A merge visits only the places of its pair, so it costs the same in one long word as in many.
 */
export class PairIndex {
  /** The tokens of each pair. Pairs are numbered as they appear. */
  readonly lefts = new IntList();
  readonly rights = new IntList();
  /** How often each pair occurs in the corpus. In `aaa`, `a a` occurs twice. */
  counts = new Float64Array(256);
  private readonly pairs = new PairTable();
  private readonly positions: Int32Array;
  private used = 0;
  /** Each pair's places from left to right, as a chain of entries in `places`: a position, and the next entry. */
  private readonly firstPlaces = new IntList();
  private readonly lastPlaces = new IntList();
  private readonly places = new IntList();

  constructor(
    private readonly wordCounts: Float64Array,
    mostTokens: number,
  ) {
    this.positions = new Int32Array(POSITION * mostTokens);
  }

  pairOf(left: number, right: number): number {
    return this.pairs.get(left, right);
  }

  addWord(word: number, { items, length }: IntList): void {
    const { positions } = this;
    for (let token = 0; token < length; token++, this.used += POSITION) {
      const at = this.used;
      positions[at + PAIR] = NONE;
      positions[at + PREVIOUS] = token > 0 ? at - POSITION : NONE;
      positions[at + NEXT] = at + POSITION;
      positions[at + WORD] = word;
      if (token + 1 < length) this.place(at, items[token], items[token + 1], this.wordCounts[word]);
    }
  }

  /** Replaces `pair` with the token `merged` throughout, from left to right. */
  merge(pair: number, merged: number): void {
    const { positions, places } = this;
    for (let place = this.firstPlaces.items[pair]; place !== NONE; place = places.items[place + 1]) {
      const at = places.items[place];
      // A place stays in its chain when another merge takes one of its tokens.
      if (positions[at + PAIR] !== pair) continue;
      const count = this.wordCounts[positions[at + WORD]];
      const previous = positions[at + PREVIOUS];
      const right = positions[at + NEXT];
      this.remove(at, count);
      if (previous !== NONE) this.place(previous, this.lefts.items[this.remove(previous, count)], merged, count);
      if (positions[right + PAIR] !== NONE) {
        const next = (positions[at + NEXT] = positions[right + NEXT]);
        positions[next + PREVIOUS] = at;
        this.place(at, merged, this.rights.items[this.remove(right, count)], count);
      }
    }
  }

  private remove(at: number, count: number): number {
    const pair = this.positions[at + PAIR];
    this.positions[at + PAIR] = NONE;
    this.counts[pair] -= count;
    return pair;
  }

  private place(at: number, left: number, right: number, count: number): void {
    const { places, lastPlaces } = this;
    let pair = this.pairs.get(left, right);
    if (pair === ABSENT) pair = this.addPair(left, right);
    else places.items[lastPlaces.items[pair] + 1] = places.length;
    lastPlaces.items[pair] = places.length;
    places.push(at);
    places.push(NONE);
    this.positions[at + PAIR] = pair;
    this.counts[pair] += count;
  }

  private addPair(left: number, right: number): number {
    const pair = this.lefts.length;
    this.pairs.set(left, right, pair);
    this.lefts.push(left);
    this.rights.push(right);
    this.firstPlaces.push(this.places.length);
    this.lastPlaces.push(NONE);
    this.counts = withRoom(this.counts, pair + 1);
    return pair;
  }
}
