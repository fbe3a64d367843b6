import { indices, IntList, StringTable, UNKNOWN } from "@woodchuck/core";
import type { TaggedCorpus } from "../corpus/tagged-corpus";

import { groupBy } from "./grouping";
import { lowerOf } from "./spelling";

const FOLDS = 10;
/** The class of a word that the lexicon lacks. Class 0 is for the places outside a sentence. */
const UNSEEN = 1;
/** A tag counts as possible when it is at least this share of the word's commonest. */
const LEAST_SHARE = 0.1;
const MOST_TAGS = 4;

/** The possible tags of each training word in lower case, as one class. */
export class TagLexicon {
  constructor(
    readonly words: StringTable,
    readonly classes: Int32Array,
    /** Each class's tags, parted by `|`. */
    readonly names: StringTable,
  ) {}

  classOf(word: string): number {
    const id = this.words.idOf(word);
    return id === UNKNOWN ? UNSEEN : this.classes[id];
  }
}

/**
 * The lexicon, and each training token's class as the other nine tenths of the data give it. With its own
 * tag counted, a token's class would never mislead, and the model would trust it too far on new text.
 */
export function jackknifeLexicon(corpus: TaggedCorpus): { lexicon: TagLexicon; tokenClasses: Int32Array } {
  const { tags, tagSet } = corpus;
  const words = new StringTable();
  const entryOf = indices(corpus.words.strings.size).map((id) =>
    words.add(lowerOf(corpus.words.strings.at(id))),
  );
  const { groupStarts, members: tokens } = groupBy(
    corpus.words.ids.map((word) => entryOf[word]),
    words.size,
  );
  const folds = foldsOf(corpus.starts);
  const tally = new TagTally(tagSet.size, (tag) => tagSet.nameOf(tag));
  const classes = new Int32Array(words.size);
  const tokenClasses = new Int32Array(tags.length);
  for (let entry = 0; entry < words.size; entry++) {
    const end = groupStarts[entry + 1];
    tally.clear();
    for (let at = groupStarts[entry]; at < end; at++) tally.add(tags[tokens[at]], 1);
    classes[entry] = tally.classId();
    // Folds are runs of sentences, so a word's tokens in one fold lie together.
    for (let from = groupStarts[entry], to = from; from < end; from = to) {
      while (to < end && folds[tokens[to]] === folds[tokens[from]]) tally.add(tags[tokens[to++]], -1);
      const heldOut = tally.classId();
      for (let at = from; at < to; at++) {
        tokenClasses[tokens[at]] = heldOut;
        tally.add(tags[tokens[at]], 1);
      }
    }
  }
  return { lexicon: new TagLexicon(words, classes, tally.names), tokenClasses };
}

/** Whole runs of sentences are held out, since a name that is new in a document recurs within it. */
function foldsOf(starts: Int32Array): Uint8Array {
  const sentences = starts.length - 1;
  const folds = new Uint8Array(starts[sentences]);
  for (let sentence = 0; sentence < sentences; sentence++)
    folds.fill(Math.floor((FOLDS * sentence) / sentences), starts[sentence], starts[sentence + 1]);
  return folds;
}

/** Counts one word's tags. */
class TagTally {
  readonly names = new StringTable();
  private readonly counts: Int32Array;
  private readonly seen = new IntList();
  private readonly isSeen: Uint8Array;
  /** The class of each tag alone, which is that of most words. */
  private readonly lone: Int32Array;
  private readonly known = new Map<string, number>();

  constructor(
    tagCount: number,
    private readonly nameOf: (tag: number) => string,
  ) {
    this.counts = new Int32Array(tagCount);
    this.isSeen = new Uint8Array(tagCount);
    this.names.add("");
    this.names.add("(unseen)");
    this.lone = this.counts.map((_, tag) => this.names.add(nameOf(tag)));
  }

  clear(): void {
    const { items, length } = this.seen;
    for (let at = 0; at < length; at++) this.counts[items[at]] = this.isSeen[items[at]] = 0;
    this.seen.clear();
  }

  add(tag: number, count: number): void {
    if (!this.isSeen[tag]) this.seen.push(tag);
    this.isSeen[tag] = 1;
    this.counts[tag] += count;
  }

  classId(): number {
    const { counts, seen } = this;
    if (seen.length === 1) return counts[seen.items[0]] > 0 ? this.lone[seen.items[0]] : UNSEEN;
    let most = 0;
    for (let at = 0; at < seen.length; at++) most = Math.max(most, counts[seen.items[at]]);
    if (most === 0) return UNSEEN;
    const possible: number[] = [];
    for (let at = 0; at < seen.length; at++)
      if (counts[seen.items[at]] >= LEAST_SHARE * most) possible.push(seen.items[at]);
    if (possible.length === 1) return this.lone[possible[0]];
    if (possible.length > MOST_TAGS)
      possible.sort((a, b) => counts[b] - counts[a] || a - b).splice(MOST_TAGS);
    // The same few sets come up again and again, and naming one is slow.
    const key = String.fromCharCode(...possible);
    let id = this.known.get(key);
    if (id === undefined)
      this.known.set(
        key,
        (id = this.names.add(
          possible
            .sort((a, b) => a - b)
            .map(this.nameOf)
            .join("|"),
        )),
      );
    return id;
  }
}
