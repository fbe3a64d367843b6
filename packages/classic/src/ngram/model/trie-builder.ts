import { DataError, IntList, quote, type TokenVocabulary } from "@woodchuck/core";
import { compareKeys, sortedRecords } from "../sorting/radix-sort";
import { type Form, type Level, Trie, UNSEEN } from "./trie";

const BACKOFF_FORM: Form = { interpolated: false, unseenBackoff: 0 };

const floatsOf = (rows: Int32Array) => new Float32Array(rows.buffer, rows.byteOffset, rows.length);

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
    const levels: Level[] = [];
    const added: Int32Array[][] = [];
    let longer: Int32Array = new Int32Array(0);
    for (let order = this.order; order > 0; order--) {
      let rows = this.sorted(order);
      refuseRepeats(rows, order, vocabulary);
      const missing =
        order === 1 ? missingWords(rows, vocabulary.size) : missingContexts(rows, order, longer);
      for (const ids of missing) this.add(order, ids, -Infinity);
      if (missing.length > 0) rows = this.sorted(order);
      this.rows.pop();
      levels.unshift(levelOf(rows, order, order < this.order ? longer : undefined));
      added.unshift(missing);
      longer = rows;
    }
    const trie = new Trie(levels, BACKOFF_FORM);
    for (const ids of added.slice(1).flat()) fillIn(trie, ids);
    return trie;
  }

  private sorted(order: number): Int32Array {
    return sortedRecords(this.rows[order - 1].view(), { width: order + 2, keyWidth: order });
  }
}

function refuseRepeats(rows: Int32Array, order: number, vocabulary: TokenVocabulary): void {
  for (let at = order + 2; at < rows.length; at += order + 2) {
    if (compareKeys(rows, at - order - 2, rows, at, order) !== 0) continue;
    const words = Array.from(rows.subarray(at, at + order), (id) => vocabulary.tokenAt(id));
    throw new DataError(`the n-gram ${quote(words.join(" "))} is listed twice`);
  }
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
  const values = floatsOf(rows);
  const words = new Int32Array(size);
  const weights = new Float32Array(size);
  const backoffs = new Float32Array(longer ? size : 0);
  const children = new Int32Array(longer ? size + 1 : 0);
  for (let ngram = 0, at = 0, child = 0; ngram < size; ngram++, at += order + 2) {
    words[ngram] = rows[at + order - 1];
    weights[ngram] = values[at + order];
    if (!longer) continue;
    backoffs[ngram] = values[at + order + 1];
    while (child < longer.length && compareKeys(rows, at, longer, child, order) === 0) child += order + 3;
    children[ngram + 1] = child / (order + 3);
  }
  return { words, weights, backoffs, children };
}

/** Gives an added context the probability that backing off gave it, so that adding it changes no score. */
function fillIn(trie: Trie, ids: Int32Array): void {
  const k = ids.length - 1;
  const context = trie.stateAfter(ids.subarray(0, k))[k - 1];
  const lower = trie.advance(trie.stateAfter(ids.subarray(1, k)), ids[k]).log10Probability;
  trie.levels[k].weights[trie.find(k, context, ids[k])] = trie.raise(k, context, UNSEEN, lower);
}
