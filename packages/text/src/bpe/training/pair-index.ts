import { IntList, withRoom } from "@woodchuck/core";
import { ABSENT, PairTable } from "../pair-table";
import { PairPlaces } from "./pair-places";

const NONE = -1;

// The fields of a position lie side by side, since a merge jumps to one and reads them all.
const POSITION = 4;
/** The pair that starts here, or `NONE` at the end of a word and where a token was merged away. */
const PAIR = 0;
const PREVIOUS = 1;
const NEXT = 2;
const WORD = 3;

const GATHERED = 256;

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
  private readonly alphabetPairs = new PairTable();
  private readonly positions: Int32Array;
  private used = 0;
  private readonly places: PairPlaces;
  /** Some places of the pair being merged, and the count of the word at each. */
  private readonly gathered = new Int32Array(GATHERED);
  private readonly gatheredCounts = new Float64Array(GATHERED);
  private pairsBeforeMerge = 0;
  /** For each token, the latest pair of it and a new token, in either order. */
  private latestWithLeft = new Int32Array(0);
  private latestWithRight = new Int32Array(0);

  constructor(
    private readonly wordCounts: Float64Array,
    mostTokens: number,
  ) {
    this.positions = new Int32Array(POSITION * mostTokens);
    this.places = new PairPlaces(mostTokens);
  }

  addWord(word: number, { items, length }: IntList): void {
    const { positions } = this;
    for (let token = 0; token < length; token++, this.used += POSITION) {
      const at = this.used;
      positions[at + PAIR] = NONE;
      positions[at + PREVIOUS] = token > 0 ? at - POSITION : NONE;
      positions[at + NEXT] = at + POSITION;
      positions[at + WORD] = word;
      if (token + 1 < length)
        this.place(at, this.alphabetPair(items[token], items[token + 1]), this.wordCounts[word]);
    }
  }

  /** Replaces `pair` with the token `merged` throughout, from left to right. */
  merge(pair: number, merged: number): void {
    this.pairsBeforeMerge = this.lefts.length;
    this.latestWithLeft = withRoom(this.latestWithLeft, merged + 1);
    this.latestWithRight = withRoom(this.latestWithRight, merged + 1);
    const { places } = this;
    places.sortNew();
    const end = places.endOf(pair);
    for (let place = places.startOf(pair); place < end; place += GATHERED)
      this.mergeGathered(pair, merged, this.gather(pair, place, Math.min(place + GATHERED, end)));
  }

  /**
   * Collects the places in a range that still hold `pair`, and gives their number. Places lie far apart in
   * memory, and this short loop lets the processor fetch many of them at once.
   */
  private gather(pair: number, start: number, end: number): number {
    const { positions, gathered, gatheredCounts, wordCounts } = this;
    const { sorted } = this.places;
    let length = 0;
    for (let place = start; place < end; place++) {
      gathered[length] = sorted[place];
      // A place stays in its list when another merge takes one of its tokens. This adds 1 or 0 without a branch.
      length += Math.clz32(positions[sorted[place] + PAIR] ^ pair) >> 5;
    }
    for (let index = 0; index < length; index++)
      gatheredCounts[index] = wordCounts[positions[gathered[index] + WORD]];
    return length;
  }

  private mergeGathered(pair: number, merged: number, length: number): void {
    const { positions, gathered, gatheredCounts } = this;
    for (let index = 0; index < length; index++) {
      const at = gathered[index];
      // In a run of one token, each merge takes a token of the next pair.
      if (positions[at + PAIR] !== pair) continue;
      const count = gatheredCounts[index];
      const previous = positions[at + PREVIOUS];
      const right = positions[at + NEXT];
      this.remove(at, count);
      if (previous !== NONE)
        this.place(
          previous,
          this.mergedPair(this.lefts.items[this.remove(previous, count)], merged, merged),
          count,
        );
      if (positions[right + PAIR] !== NONE) {
        const next = (positions[at + NEXT] = positions[right + NEXT]);
        positions[next + PREVIOUS] = at;
        this.place(at, this.mergedPair(merged, this.rights.items[this.remove(right, count)], merged), count);
      }
    }
  }

  private remove(at: number, count: number): number {
    const pair = this.positions[at + PAIR];
    this.positions[at + PAIR] = NONE;
    this.counts[pair] -= count;
    return pair;
  }

  private place(at: number, pair: number, count: number): void {
    this.places.add(pair, at);
    this.positions[at + PAIR] = pair;
    this.counts[pair] += count;
  }

  private alphabetPair(left: number, right: number): number {
    let pair = this.alphabetPairs.get(left, right);
    if (pair === ABSENT) this.alphabetPairs.set(left, right, (pair = this.addPair(left, right)));
    return pair;
  }

  /** Every pair that a merge makes holds the new token, so the other token is enough to find it. */
  private mergedPair(left: number, right: number, merged: number): number {
    const latest = right === merged ? this.latestWithLeft : this.latestWithRight;
    const other = right === merged ? left : right;
    if (latest[other] < this.pairsBeforeMerge) latest[other] = this.addPair(left, right);
    return latest[other];
  }

  private addPair(left: number, right: number): number {
    const pair = this.lefts.length;
    this.lefts.push(left);
    this.rights.push(right);
    this.places.addPair();
    if (pair === this.counts.length) this.counts = withRoom(this.counts, pair + 1);
    return pair;
  }
}
