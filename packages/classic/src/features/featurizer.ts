import {
  ModelFileError,
  pickOptions,
  savedArray,
  type SavedModel,
  SparseMatrixBuilder,
  type StringTable,
  wordsFromSaved,
  wordsToArrays,
} from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import { NgramCounter } from "./ngram-counter";
import { NgramIndex, NO_PREFIX } from "./ngram-index";
import { featureOptions, type FeatureSettings } from "./options";

/** Turns texts into rows of n-gram counts or TF-IDF values. `FeatureLearner` makes one. */
export class Featurizer {
  private readonly counter: NgramCounter;

  constructor(
    readonly settings: FeatureSettings,
    private readonly preprocessor: Preprocessor,
    private readonly words: StringTable,
    private readonly ngrams: NgramIndex,
    private readonly idf: Float32Array,
  ) {
    this.counter = new NgramCounter(ngrams, settings.order);
  }

  static fromSaved(saved: SavedModel): Featurizer {
    const words = wordsFromSaved(saved);
    const idf = savedArray(saved, "ngrams.idf", Float32Array);
    const lastWords = savedArray(saved, "ngrams.lastWords", Int32Array, idf.length);
    const ngrams = new NgramIndex();
    savedArray(saved, "ngrams.prefixes", Int32Array, idf.length).forEach((prefix, id) => {
      const valid = prefix >= NO_PREFIX && prefix < id && lastWords[id] >= 0 && lastWords[id] < words.size;
      if (!valid || ngrams.lookUp(prefix, lastWords[id], true) !== id)
        throw new ModelFileError("the n-gram list is damaged");
    });
    const preprocessor = Preprocessor.fromSaved(saved);
    const settings = pickOptions(featureOptions, { ...saved.settings, ...preprocessor.settings });
    return new Featurizer(settings, preprocessor, words, ngrams, idf);
  }

  toSaved(): Pick<SavedModel, "settings" | "arrays"> {
    const preprocessing = this.preprocessor.toSaved();
    const arrays = {
      ...preprocessing.arrays,
      ...wordsToArrays(this.words),
      "ngrams.prefixes": this.ngrams.prefixes.view(),
      "ngrams.lastWords": this.ngrams.lastWords.view(),
      "ngrams.idf": this.idf,
    };
    return { settings: { ...this.settings, ...preprocessing.settings }, arrays };
  }

  get size(): number {
    return this.ngrams.size;
  }

  nameOf(feature: number): string {
    return this.ngrams
      .wordsOf(feature)
      .map((word) => this.words.at(word))
      .join(" ");
  }

  /** Appends the text's row to `matrix`. */
  transform(text: string, matrix = new SparseMatrixBuilder()): SparseMatrixBuilder {
    this.counter.count(this.preprocessor.encode(text, this.words), matrix, false);
    this.weigh(matrix, matrix.rowCount - 1);
    return matrix;
  }

  /** Turns a row of counts into the chosen weighting. TF-IDF is (1 + ln count) × idf, scaled to length 1. */
  weigh({ rowStarts, columns, values }: SparseMatrixBuilder, row: number): void {
    if (this.settings.weighting === "count") return;
    const end = rowStarts[row + 1];
    let squares = 0;
    for (let entry = rowStarts[row]; entry < end; entry++) {
      const count = values[entry];
      const value = (count === 1 ? 1 : 1 + Math.log(count)) * this.idf[columns[entry]];
      values[entry] = value;
      squares += value * value;
    }
    const scale = 1 / Math.sqrt(squares);
    for (let entry = rowStarts[row]; entry < end; entry++) values[entry] *= scale;
  }
}
