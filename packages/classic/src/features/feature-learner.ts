import {
  Checksum,
  columnFrequencies,
  pickOptions,
  SparseMatrixBuilder,
  StringTable,
  topIndices,
  UNKNOWN,
} from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import { Featurizer } from "./featurizer";
import { NgramCounter } from "./ngram-counter";
import { NgramIndex, NO_PREFIX } from "./ngram-index";
import { featureOptions, type FeatureSettings } from "./options";
import { RareWords } from "./rare-words";

/** Learns the features of a stream of texts, and their matrix, in one pass. */
export class FeatureLearner {
  /** Covers the texts so far, after preprocessing. */
  readonly checksum = new Checksum();
  private readonly settings: FeatureSettings;
  private readonly preprocessor: Preprocessor;
  private readonly words = new StringTable();
  private readonly ngrams = new NgramIndex();
  private readonly counter: NgramCounter;
  private readonly matrix = new SparseMatrixBuilder();
  private readonly rareWords: RareWords | undefined;

  constructor(options: Partial<FeatureSettings> = {}) {
    this.settings = pickOptions(featureOptions, options);
    this.preprocessor = Preprocessor.fromOptions(this.settings);
    this.counter = new NgramCounter(this.ngrams, this.settings.order);
    const { unknownWord, minCount = 1 } = this.preprocessor.vocabularyOptions(this.settings);
    if (unknownWord !== undefined) this.rareWords = new RareWords(this.words.add(unknownWord), minCount);
  }

  /** The number of different n-grams so far. */
  get size(): number {
    return this.ngrams.size;
  }

  add(text: string): void {
    const ids = this.preprocessor.encode(text, this.words, true, this.checksum);
    if (this.rareWords) this.rareWords.hold(ids);
    else this.counter.count(ids, this.matrix, true);
  }

  /** Ends learning. The matrix has a row for each text. Features are numbered from the commonest. */
  finish(maxFeatures = this.settings.maxFeatures ?? Infinity): {
    featurizer: Featurizer;
    matrix: SparseMatrixBuilder;
  } {
    const { matrix } = this;
    this.preprocessor.forget();
    this.rareWords?.release((ids) => this.counter.count(ids, matrix, true));
    const frequencies = columnFrequencies(matrix, this.ngrams.size);
    const kept = topIndices(frequencies, maxFeatures, this.settings.minCount);
    const { words, ngrams, newIds } = this.select(kept);
    // Smoothed as if one more text held every n-gram.
    const idf = new Float32Array(kept.length).map(
      (_, id) => Math.log((1 + matrix.rowCount) / (1 + frequencies[kept[id]])) + 1,
    );
    const featurizer = new Featurizer(this.settings, this.preprocessor, words, ngrams, idf);
    renumberColumns(matrix, newIds);
    for (let row = 0; row < matrix.rowCount; row++) featurizer.weigh(matrix, row);
    return { featurizer, matrix };
  }

  /** An n-gram's prefix and last word are at least as common and were met first, so they come before it in `kept`. */
  private select(kept: ArrayLike<number>) {
    const ngrams = new NgramIndex();
    const keptWords: number[] = [];
    const newWordIds = new Int32Array(this.words.size);
    const newIds = new Int32Array(this.ngrams.size).fill(UNKNOWN);
    for (let rank = 0; rank < kept.length; rank++) {
      const prefix = this.ngrams.prefixes.items[kept[rank]];
      const word = this.ngrams.lastWords.items[kept[rank]];
      if (prefix === NO_PREFIX) newWordIds[word] = keptWords.push(word) - 1;
      newIds[kept[rank]] = ngrams.lookUp(
        prefix === NO_PREFIX ? NO_PREFIX : newIds[prefix],
        newWordIds[word],
        true,
      );
    }
    return { words: this.words.select(keptWords), ngrams, newIds };
  }
}

function renumberColumns(matrix: SparseMatrixBuilder, newIds: Int32Array): void {
  const { rowStarts, columns, values } = matrix;
  let length = 0;
  for (let row = 0, entry = 0; row < matrix.rowCount; row++) {
    for (const end = rowStarts[row + 1]; entry < end; entry++) {
      const column = newIds[columns[entry]];
      if (column === UNKNOWN) continue;
      columns[length] = column;
      values[length++] = values[entry];
    }
    rowStarts[row + 1] = length;
  }
  matrix.entryCount = length;
}
