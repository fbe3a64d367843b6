import { DataError, IntList, quote, type TokenVocabulary } from "@woodchuck/core";
import { compareKeys, sortedRecords } from "../../sorting/radix-sort";
import { BACKOFF, FIRST_CHILD, KEY, Level, recordWidth, WEIGHT } from "./level";
import { type Form, Trie, UNSEEN } from "./trie";
import { WordKeys } from "./word-keys";

const BACKOFF_FORM: Form = { interpolated: false, unseenBackoff: 0, hasAllSuffixes: false };

/**
 * Builds a trie from the rows of an ARPA file, in any order. A row may lack its context or its
 * suffix, as in pruned files. A word without a unigram has probability 0.
 */
export class TrieBuilder {
  /** By order − 1: each row's ids, and the bits of its log₁₀ probability and backoff. */
  private readonly rows: IntList[];
  private readonly values = new Float32Array(2);
  private readonly valueBits = new Int32Array(this.values.buffer);

  constructor(readonly order: number) {
    this.rows = Array.from({ length: order }, () => new IntList());
  }

  /** Adds the n-gram made of the first `order` of `ids`, oldest word first. */
  add(order: number, ids: ArrayLike<number>, log10Probability: number, log10Backoff = 0): void {
    const rows = this.rows[order - 1];
    for (let at = 0; at < order; at++) rows.push(ids[at]);
    this.values[0] = log10Probability;
    this.values[1] = log10Backoff;
    rows.push(this.valueBits[0]);
    rows.push(this.valueBits[1]);
  }

  /** The trie, for `new NgramModel(vocabulary, trie, provenance)`. The builder is spent afterwards. */
  finish(vocabulary: TokenVocabulary): Trie {
    const keys = new WordKeys(vocabulary.size);
    const idsOf = (row: Int32Array) => row.map((key, at) => (at === 0 ? key : keys.idOf(key)));
    const levels: Level[] = [];
    const added: Int32Array[][] = [];
    let longer: Int32Array = new Int32Array(0);
    for (let order = this.order; order > 0; order--) {
      replaceByKeys(this.rows[order - 1].view(), order, keys);
      let rows = this.sorted(order);
      const repeated = firstRepeat(rows, order);
      if (repeated) {
        const words = Array.from(idsOf(repeated), (id) => vocabulary.tokenAt(id));
        throw new DataError(`the n-gram ${quote(words.join(" "))} is listed twice`);
      }
      const missing =
        order === 1 ? missingWords(rows, vocabulary.size) : missingContexts(rows, order, longer);
      for (const row of missing) this.add(order, row, -Infinity);
      if (missing.length > 0) rows = this.sorted(order);
      this.rows.pop();
      levels.unshift(levelOf(rows, order, order < this.order ? longer : undefined));
      added.unshift(missing);
      longer = rows;
    }
    const trie = new Trie(levels, BACKOFF_FORM);
    for (const row of added.slice(1).flat()) fillIn(trie, idsOf(row));
    return trie;
  }

  private sorted(order: number): Int32Array {
    return sortedRecords(this.rows[order - 1].view(), { width: order + 2, keyWidth: order });
  }
}

/** A trie is sorted by the id of the first word, and by the keys of the others. */
function replaceByKeys(rows: Int32Array, order: number, keys: WordKeys): void {
  for (let row = 0; row < rows.length; row += order + 2)
    for (let at = row + 1; at < row + order; at++) rows[at] = keys.keyOf(rows[at]);
}

function firstRepeat(rows: Int32Array, order: number): Int32Array | undefined {
  for (let at = order + 2; at < rows.length; at += order + 2)
    if (compareKeys(rows, at - order - 2, rows, at, order) === 0) return rows.subarray(at, at + order);
  return undefined;
}

function missingWords(unigrams: Int32Array, size: number): Int32Array[] {
  const missing = [];
  for (let id = 0, at = 0; id < size; id++) {
    if (unigrams[at] === id) at += 3;
    else missing.push(Int32Array.of(id));
  }
  return missing;
}

/** The contexts of the `longer` rows that are not among `rows`. */
function missingContexts(rows: Int32Array, order: number, longer: Int32Array): Int32Array[] {
  const missing: Int32Array[] = [];
  for (let at = 0, row = 0; at < longer.length; at += order + 3) {
    if (at > 0 && compareKeys(longer, at - order - 3, longer, at, order) === 0) continue;
    while (row < rows.length && compareKeys(rows, row, longer, at, order) < 0) row += order + 2;
    if (row === rows.length || compareKeys(rows, row, longer, at, order) > 0)
      missing.push(longer.slice(at, at + order));
  }
  return missing;
}

function levelOf(rows: Int32Array, order: number, longer: Int32Array | undefined): Level {
  const size = rows.length / (order + 2);
  const width = recordWidth(!longer);
  const records = new Int32Array((size + 1) * width);
  for (let at = 0, record = 0, child = 0; at < rows.length; at += order + 2, record += width) {
    records[record + KEY] = rows[at + order - 1];
    records[record + WEIGHT] = rows[at + order];
    if (!longer) continue;
    records[record + BACKOFF] = rows[at + order + 1];
    while (child < longer.length && compareKeys(rows, at, longer, child, order) === 0) child += order + 3;
    records[record + width + FIRST_CHILD] = child / (order + 3);
  }
  return new Level(records, !longer);
}

/** Gives an added context the probability that backing off gave it, so that adding it changes no score. */
function fillIn(trie: Trie, ids: Int32Array): void {
  const k = ids.length - 1;
  const context = trie.stateAfter(ids.subarray(0, k))[k - 1];
  const lower = trie.advance(trie.stateAfter(ids.subarray(1, k)), ids[k]).log10Probability;
  const { floats, width } = trie.levels[k];
  floats[width * trie.find(k, context, ids[k]) + WEIGHT] = trie.raise(k, context, UNSEEN, lower);
}
