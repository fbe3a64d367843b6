import type { DenseWordVectors } from "@woodchuck/classic";
import {
  type Corpus,
  DataError,
  denseMatrix,
  indices,
  OptionError,
  UNKNOWN,
  Vocabulary,
} from "@woodchuck/core";
import { inputRowsOf, type SamplingJob, startOf, type VectorTable } from "../ops/negative-sampling";
import { word2vecOptions, type Word2vecSettings } from "./options";
import { composeWords, type SubwordPlan } from "./subwords";

// Continued training works on the words of the new text alone, so its cost does not grow with the
// earlier model. The other words keep their vectors, and join them again at the end.

export function earlierModel({ from }: Word2vecSettings): DenseWordVectors | undefined {
  if (!from) return undefined;
  denseMatrix(from, "`from`");
  return from as DenseWordVectors;
}

/** Puts in what the earlier model fixes. Asking for something else is an error. */
export function inheritSettings(settings: Word2vecSettings, earlier: DenseWordVectors): Word2vecSettings {
  const { charNgrams } = earlier.extras;
  const fixed = {
    ...inheritedPreprocessing(earlier),
    dim: earlier.dim,
    // Its phrases are used, and no more are learned.
    phrases: false,
    phraseList: undefined,
    subwords: charNgrams !== undefined,
    ...(charNgrams && { minSubword: charNgrams.minLength, maxSubword: charNgrams.maxLength }),
  };
  // Inheriting this one silently would put the new text's addresses into the model.
  if (settings.redact && "redact" in fixed && !fixed.redact)
    throw new OptionError(
      "the model that `from` names does not redact, so the new text's e-mail addresses and long numbers would be kept; to allow that, turn `redact` off (--no-redact)",
    );
  for (const name of Object.keys(fixed) as (keyof typeof fixed)[]) {
    if (settings[name] !== fixed[name] && settings[name] !== word2vecOptions[name].fallback)
      throw new OptionError(`\`${name}\` is fixed by the model that \`from\` names; leave it out`);
  }
  return { ...settings, ...fixed };
}

/** An imported file does not say how its text was prepared, so the options do. Capitals in it rule out lower-casing. */
function inheritedPreprocessing({ provenance, preprocessor, vocabulary }: DenseWordVectors) {
  if ("tokens" in provenance.datasheet) return preprocessor.settings;
  const hasCapital = (id: number) => /^\p{Lu}\p{Ll}/u.test(vocabulary.wordAt(id));
  return indices(vocabulary.size).some(hasCapital) ? { lowercase: false } : {};
}

/** Narrows a corpus that has all its words to those that the earlier model knows, and the new ones that may join. */
export function admitWords(
  corpus: Corpus,
  known: Vocabulary,
  minCount: number,
  vocabSize = Infinity,
): Corpus {
  const { words, counts, unknownId } = corpus.vocabulary;
  let room = vocabSize - known.size;
  const admitted = indices(words.size).filter(
    (id) =>
      id === unknownId ||
      known.words.idOf(words.at(id)) !== UNKNOWN ||
      (counts[id] >= minCount && room-- > 0),
  );
  if (admitted.length < 2)
    throw new DataError(
      `fewer than two words of the text are in the model or occur ${minCount} times or more`,
    );
  const rare = admitted.indexOf(unknownId);
  const newIds = new Int32Array(words.size).fill(rare);
  admitted.forEach((id, newId) => (newIds[id] = newId));
  const newCounts = new Float64Array(admitted.length);
  newIds.forEach((newId, id) => newId !== UNKNOWN && (newCounts[newId] += counts[id]));
  return {
    ...corpus,
    vocabulary: new Vocabulary(words.select(admitted), newCounts, rare),
    wordIds: corpus.wordIds.map((id) => (id === UNKNOWN ? id : newIds[id])),
  };
}

const rowOf = (matrix: Float32Array, row: number, dim: number) => matrix.subarray(row * dim, (row + 1) * dim);

/** Tables in which known words and n-grams have their earlier vectors, and all else is as in a new model. */
export function startingTables(
  earlier: DenseWordVectors,
  vocabulary: Vocabulary,
  job: SamplingJob,
  plan: SubwordPlan | undefined,
): Record<VectorTable, Float32Array> {
  const { dim, wordCount, parts } = job;
  const fresh = (table: VectorTable, rows: number) => {
    const weightAt = startOf(job, table);
    return new Float32Array(rows * dim).map((_, index) => weightAt(index));
  };
  const inputs = fresh("inputs", inputRowsOf(job));
  const { charNgrams } = earlier.extras;
  plan?.origins.forEach((origin, row) => {
    if (charNgrams && origin !== UNKNOWN)
      inputs.set(rowOf(charNgrams.matrix, origin, dim), (wordCount + row) * dim);
  });
  const composed = parts ? composeWords(parts, inputs, dim) : inputs;
  for (let word = 0; word < wordCount; word++) {
    const id = earlier.vocabulary.words.idOf(vocabulary.wordAt(word));
    if (id === UNKNOWN) continue;
    // The word's own row, its first part, makes up what its n-grams lack of its vector.
    const share = parts ? parts.shares[parts.starts[word]] : 1;
    for (let column = 0; column < dim; column++) {
      const at = word * dim + column;
      inputs[at] += (earlier.matrix[id * dim + column] - composed[at]) / share;
    }
  }
  return { inputs, outputs: fresh("outputs", wordCount) };
}

/** The earlier model's words and the newly trained ones, from the most frequent in both texts together. */
export function joinWords(earlier: DenseWordVectors, trained: Vocabulary, vectors: Float32Array) {
  const { dim, size } = earlier;
  const words = earlier.vocabulary.words.select(indices(size));
  const ids = indices(trained.size).map((word) => words.add(trained.wordAt(word)));
  const counts = new Float64Array(words.size);
  counts.set(earlier.vocabulary.counts);
  // An imported file has no counts. Its order is then a better guide than the counts of the new text alone.
  if (counts.some((count) => count > 0)) ids.forEach((id, word) => (counts[id] += trained.counts[word]));
  const unknownWord = trained.unknownId === UNKNOWN ? undefined : trained.wordAt(trained.unknownId);
  const { vocabulary, newIds } = Vocabulary.fromCounts(words, counts, { minCount: 0, unknownWord });
  const matrix = new Float32Array(words.size * dim);
  for (let id = 0; id < size; id++) matrix.set(rowOf(earlier.matrix, id, dim), newIds[id] * dim);
  ids.forEach((id, word) => matrix.set(rowOf(vectors, word, dim), newIds[id] * dim));
  return { vocabulary, matrix };
}
