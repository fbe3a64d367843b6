import {
  DataError,
  ModelFileError,
  type Neighbour,
  type Provenance,
  quote,
  savedArray,
  type SavedModel,
  topIndices,
  UNKNOWN,
  Vocabulary,
  type WordVectors,
} from "@woodchuck/core";
import { Preprocessor } from "@woodchuck/text";
import { fillCosines, inverseLengths, unitVector } from "./cosines";

/** Word vectors held as one matrix. */
export class DenseWordVectors implements WordVectors {
  readonly family = "vectors";
  readonly size: number;
  readonly dim: number;
  private scales: Float32Array | undefined;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly matrix: Float32Array,
    private readonly preprocessor: Preprocessor,
    readonly provenance: Provenance,
  ) {
    this.size = vocabulary.size;
    this.dim = matrix.length / vocabulary.size;
  }

  static fromSaved(this: void, saved: SavedModel): DenseWordVectors {
    const vocabulary = Vocabulary.fromSaved(saved);
    const matrix = savedArray(saved, "vectors", Float32Array);
    if (matrix.length === 0 || matrix.length % vocabulary.size !== 0)
      throw new ModelFileError("the vectors do not match the word list");
    return new DenseWordVectors(vocabulary, matrix, Preprocessor.fromSaved(saved), saved.provenance);
  }

  toSaved(): SavedModel {
    const preprocessing = this.preprocessor.toSaved();
    const arrays = { ...preprocessing.arrays, ...this.vocabulary.toArrays(), vectors: this.matrix };
    return {
      structure: "word-vectors",
      provenance: this.provenance,
      settings: preprocessing.settings,
      arrays,
    };
  }

  idOf(word: string): number {
    const id = this.vocabulary.words.idOf(this.preprocessor.word(word));
    // Stemming a stem can shorten it again, so one that an earlier answer gave is also tried as it is.
    return id === UNKNOWN ? this.vocabulary.idOf(word) : id;
  }

  wordAt(id: number): string {
    return this.vocabulary.wordAt(id);
  }

  vector(word: string): Float32Array | undefined {
    const id = this.idOf(word);
    return id === UNKNOWN ? undefined : this.matrix.slice(id * this.dim, (id + 1) * this.dim);
  }

  similarity(a: string, b: string): number {
    const other = this.direction(b);
    return this.direction(a).reduce((sum, value, column) => sum + value * other[column], 0);
  }

  neighbours(word: string, count = 10): Neighbour[] {
    return this.nearest(this.direction(word), count, [word]);
  }

  /** The words nearest to b − a + c, each of length 1 (Mikolov et al. 2013). */
  analogy(a: string, b: string, c: string, count = 10): Neighbour[] {
    const [from, to, start] = [a, b, c].map((word) => this.direction(word));
    return this.nearest(unitVector(start.map((value, column) => value + to[column] - from[column])), count, [
      a,
      b,
      c,
    ]);
  }

  private direction(word: string): Float32Array {
    const vector = this.vector(word);
    if (!vector) throw new DataError(`${quote(word)} is not in the model's vocabulary`);
    return unitVector(vector);
  }

  private nearest(query: Float32Array, count: number, excluded: string[]): Neighbour[] {
    const cosines = new Float32Array(this.size);
    fillCosines(this, (this.scales ??= inverseLengths(this, this.size)), query, 0, cosines);
    for (const word of excluded) cosines[this.idOf(word)] = -Infinity;
    return topIndices(cosines, count).map((id) => ({ word: this.wordAt(id), similarity: cosines[id] }));
  }
}
