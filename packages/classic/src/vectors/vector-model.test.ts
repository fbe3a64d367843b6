import {
  encodeModel,
  OptionError,
  Random,
  SparseMatrixBuilder,
  StringTable,
  Vocabulary,
} from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import { describe, expect, test } from "vitest";
import { decodeWordVectors } from "../loaders";
import { evaluateAnalogies } from "./analogy-evaluation";
import { charNgramBuckets } from "./char-ngrams";
import { DenseWordVectors } from "./dense-word-vectors";
import { exportWord2vec } from "./files/export";
import { SparseWordVectors } from "./sparse-word-vectors";

const provenance = { kind: "test", options: {}, training: {}, datasheet: {} };
const reopened = (model) => decodeWordVectors(encodeModel(model));
const close = (numbers) => Array.from(numbers, (number: number) => expect.closeTo(number, 5));
const unit = (numbers) => numbers.map((number) => number / Math.hypot(...numbers));

function tableOf(words) {
  const table = new StringTable();
  for (const word of words) table.add(word);
  return table;
}

function dense(rows, extras = {}, counts = []) {
  const words = Object.keys(rows);
  const vocabulary = new Vocabulary(
    tableOf(words),
    Float64Array.from(words, (_, id) => counts[id] ?? 0),
  );
  const matrix = Float32Array.from(Object.values(rows).flat());
  return reopened(new DenseWordVectors(vocabulary, matrix, new Preprocessor(), provenance, extras));
}

function sparse(rows) {
  const matrix = new SparseMatrixBuilder();
  for (const row of Object.values(rows)) {
    row.forEach((value, column) => value !== 0 && matrix.push(column, value));
    matrix.endRow();
  }
  const contexts = tableOf(Object.values(rows)[0].map((_, column) => `c${column}`));
  const { vocabulary, preprocessor } = dense(rows);
  return reopened(new SparseWordVectors(vocabulary, matrix, contexts, preprocessor, provenance));
}

describe.each([
  ["dense", dense],
  ["sparse", sparse],
])("%s vectors", (_, make) => {
  const random = new Random(3);
  const draw = () =>
    Array.from({ length: 30 }, () => (random.float() < 0.5 ? 0 : Math.fround(random.float())));
  const rows = Object.fromEntries(Array.from({ length: 600 }, (_, id) => [`w${id}`, draw()]));
  const words = Object.keys(rows);
  const vectors = make(rows);
  const cosine = (a, b) =>
    a.reduce((sum, value, at) => sum + value * b[at], 0) / Math.hypot(...a) / Math.hypot(...b);
  const bruteForce = (scoreOf, excluded) =>
    words
      .filter((word) => !excluded.includes(word))
      .map((word) => ({ word, similarity: scoreOf(rows[word]) }))
      .sort((a, b) => b.similarity - a.similarity)
      .slice(0, 4)
      .map(({ word, similarity }) => ({ word, similarity: expect.closeTo(similarity, 5) }));

  test("neighbours, of words or of a vector, are those of brute force", () => {
    const all = vectors.neighboursOfEach(words, 4);
    for (const id of [0, 255, 256, 511, 512, 599])
      expect(all[id]).toEqual(bruteForce((row) => cosine(row, rows[words[id]]), [words[id]]));
    expect(vectors.neighbours(rows.w9, 4)).toEqual(bruteForce((row) => cosine(row, rows.w9), []));
    expect(vectors.neighbours("w1", 0)).toEqual([]);
    expect(vectors.neighbours("w1", Infinity)).toHaveLength(599);
  });

  test("analogies follow their formulas", () => {
    const asked = ["w3", "w300", "w599"];
    const [a, b, c] = asked.map((word) => unit(rows[word]));
    const target = b.map((value, at) => value - a[at] + c[at]);
    expect(vectors.analogy(...asked, 4)).toEqual(bruteForce((row) => cosine(row, target), asked));
    const near = (row, other) => (1 + cosine(row, other)) / 2;
    const best = bruteForce((row) => (near(row, b) * near(row, c)) / (near(row, a) + 1e-6), asked);
    expect(vectors.analogy(...asked, 4, "multiply")).toEqual(best);
    expect(evaluateAnalogies(vectors, [[...asked, best[0].word]], { method: "multiply" }).accuracy).toBe(1);
  });

  test("faulty queries are refused", () => {
    for (const query of [[1, 2], new Array(30).fill(NaN), undefined, 7])
      expect(() => vectors.neighbours(query)).toThrow(OptionError);
    expect(() => vectors.neighbours("w1", -1)).toThrow(OptionError);
    expect(() => vectors.analogy("w1", "w2", "w3", 1, "constructor")).toThrow(OptionError);
    expect(() => vectors.vectorAt(600)).toThrow(OptionError);
  });

  test("without counts, a document's words are weighted by their rank", () => {
    // Zipf's law gives two words the probabilities 2/3 and 1/3.
    const model = make({ the: [1, 0], tea: [0, 1] });
    const expected = unit([2 / (0.001 + 2 / 3), 1 / (0.001 + 1 / 3)]);
    expect([...model.documentVector("The tea, the cocoa")]).toEqual(close(expected));
    expect(model.documentVector("cocoa")).toBeUndefined();
    expect(model.documentVector("")).toBeUndefined();
  });
});

test("sparse vectors list their contexts, and have no word2vec form", () => {
  const vectors = sparse({ tea: [1, 0, 3], milk: [0, 2, 0] });
  expect(vectors.contexts("tea")).toEqual([
    { context: "c2", weight: 3 },
    { context: "c0", weight: 1 },
  ]);
  expect(() => exportWord2vec(vectors)).toThrow("needs dense word vectors");
});

test("frequent words count less in a document, unless the model has its own weights", () => {
  const rows = { the: [1, 0], tea: [0, 1] };
  expect([...dense(rows, {}, [999, 1]).documentVector("the tea")]).toEqual(close(unit([0.001, 0.5])));
  const termWeighting = {
    weights: Float32Array.of(2, 3),
    logCounts: true,
    columnScales: Float32Array.of(1, 5),
  };
  expect([...dense(rows, { termWeighting }).documentVector("the tea the")]).toEqual(
    close(unit([2 * (1 + Math.LN2), 15])),
  );
});

describe("character n-grams", () => {
  const shape = { minLength: 3, maxLength: 3, bucketCount: 2 ** 30 };

  test("they run over code points and the word's two ends", () => {
    expect(charNgramBuckets("😀", shape)).toHaveLength(1);
    expect(charNgramBuckets("ab", { ...shape, minLength: 1, maxLength: 6 })).toHaveLength(2 + 3 + 2 + 1);
    expect(charNgramBuckets("cats", shape).slice(0, 2)).toEqual(charNgramBuckets("cat", shape).slice(0, 2));
  });

  test("they give an unseen word a vector, and are saved with the kept arrays", () => {
    const buckets = Int32Array.from(charNgramBuckets("cat", shape).slice(0, 2)).sort();
    const charNgrams = { ...shape, buckets, rows: Int32Array.of(1, 0), matrix: Float32Array.of(4, 0, 2, 1) };
    const kept = { outputs: Float32Array.of(7, 8) };
    const vectors = dense({ cat: [1, 0], bus: [0, 1] }, { charNgrams, kept });
    expect([...vectors.vector("catz")]).toEqual([3, 0.5]);
    expect(vectors.neighbours("catz")[0].word).toBe("cat");
    expect([...vectors.documentVector("catz")]).toEqual(close(unit([3, 0.5])));
    expect(vectors.vector("dog")).toBeUndefined();
    expect(vectors.extras.kept).toEqual(kept);
  });
});

test("an unknown word's error lists near spellings, the nearest and most frequent first", () => {
  const words = ["relieve", "deceive", "receive", "Paris", "река", "cat"];
  const vectors = dense(Object.fromEntries(words.map((word) => [word, [1]])));
  expect(() => vectors.neighbours("recieve")).toThrow('near spellings: "relieve", "receive", "deceive"');
  expect(["PARIS", "Рекa", "cta", "dog"].map((word) => vectors.nearSpellings(word))).toEqual([
    ["Paris"],
    ["река"],
    ["cat"],
    [],
  ]);
});

test("a model of 400,000 × 300 numbers is saved and opened exactly", { timeout: 60_000 }, () => {
  const words = tableOf(Array.from({ length: 400_000 }, (_, id) => `w${id}`));
  const matrix = new Float32Array(words.size * 300);
  for (let id = 0; id < words.size; id += 999) matrix[300 * id + (id % 300)] = 1 / (id + 3);
  const vocabulary = new Vocabulary(words, new Float64Array(words.size));
  const loaded = reopened(new DenseWordVectors(vocabulary, matrix, new Preprocessor(), provenance));
  const bytesOf = (floats) => Buffer.from(floats.buffer, floats.byteOffset, floats.byteLength);
  expect(bytesOf(loaded.matrix).equals(bytesOf(matrix))).toBe(true);
  expect(["w399999", "w400000"].map((word) => loaded.idOf(word))).toEqual([399_999, -1]);
});
