import {
  type Controls,
  denseMatrix,
  indices,
  ProgressMeter,
  Random,
  StringTable,
  UNKNOWN,
  type WordVectors,
} from "@woodchuck/core";
import { kMeans, normalizeRows, type UnitRows } from "./k-means";
import { canonical } from "./spelling";

/** Each level splits a cluster into 2³. */
const BITS = 3;
const LEVELS = 4;
export const TREES = 4;
/** Only this many of the commonest words are kept. */
const MAX_WORDS = 200_000;
const EXAMPLES = 3;

/**
 * Word vectors reduced to each word's leaves in a few trees of clusters, which is all that the tagger's file
 * needs. The trees start from different seeds, so words that one happens to part, another keeps together.
 */
export class WordClusters {
  constructor(
    readonly words: StringTable,
    /** words × trees. A leaf's leading bits are its ancestors. */
    readonly leaves: Int32Array,
  ) {}

  static async fromVectors(vectors: WordVectors, controls: Controls): Promise<WordClusters> {
    const words = new StringTable();
    const kept = indices(Math.min(vectors.size, MAX_WORDS)).filter(
      (id) => words.size === words.add(canonical(vectors.wordAt(id))),
    );
    const rows = centredRows(vectors, kept);
    const leaves = new Int32Array(kept.length * TREES);
    const meter = new ProgressMeter(controls, "clustering", "words", leaves.length * LEVELS);
    const random = new Random(1);
    const split = async (tree: number, members: Int32Array, level: number): Promise<void> => {
      if (level === LEVELS || members.length === 0) return;
      const clusters = kMeans(rows, members, 2 ** BITS, random);
      members.forEach(
        (word, at) => (leaves[word * TREES + tree] |= clusters[at] << (BITS * (LEVELS - 1 - level))),
      );
      if (meter.advance(members.length)) await meter.pause();
      for (let cluster = 0; cluster < 2 ** BITS; cluster++)
        await split(
          tree,
          members.filter((_, at) => clusters[at] === cluster),
          level + 1,
        );
    };
    for (let tree = 0; tree < TREES; tree++) await split(tree, indices(kept.length), 0);
    return new WordClusters(words, leaves);
  }

  /** The row of the word as written, or else in lower case, or else capitalised; or `UNKNOWN`. */
  rowOf(word: string, lower: string): number {
    let row = this.words.idOf(word);
    if (row === UNKNOWN && lower !== word) row = this.words.idOf(lower);
    return row === UNKNOWN ? this.words.idOf(lower.replace(/^./u, (first) => first.toUpperCase())) : row;
  }

  /** A number from 2 up that names the row's cluster among those of all trees and levels. 1 is for an unknown word. */
  clusterOf(row: number, tree: number, level: number): number {
    if (row === UNKNOWN) return 1;
    const path = (this.leaves[row * TREES + tree] | (1 << (BITS * LEVELS))) >> (BITS * (LEVELS - level));
    return path * TREES + tree;
  }

  /** A cluster by its commonest words. */
  nameOf(cluster: number): string {
    if (cluster === 1) return "(no vector)";
    const tree = cluster % TREES;
    const level = (31 - Math.clz32(cluster / TREES)) / BITS;
    const examples: string[] = [];
    for (let row = 0; row < this.words.size && examples.length < EXAMPLES; row++)
      if (this.clusterOf(row, tree, level) === cluster) examples.push(this.words.at(row));
    return `{${examples.join(", ")}, …}`;
  }
}

/** Trained vectors share a large common part, which says nothing about any word. */
function centredRows(vectors: WordVectors, ids: Int32Array): UnitRows {
  const { dim } = vectors;
  const matrix = denseMatrix(vectors, "a tagger");
  const values = new Float32Array(ids.length * dim);
  ids.forEach((id, row) => values.set(matrix.subarray(id * dim, (id + 1) * dim), row * dim));
  normalizeRows({ values, dim });
  const mean = new Float64Array(dim);
  for (let row = 0; row < values.length; row += dim)
    for (let at = 0; at < dim; at++) mean[at] += values[row + at] / ids.length;
  for (let row = 0; row < values.length; row += dim)
    for (let at = 0; at < dim; at++) values[row + at] -= mean[at];
  normalizeRows({ values, dim });
  return { values, dim };
}
