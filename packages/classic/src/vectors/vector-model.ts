import {
  allFinite,
  type AnalogyMethod,
  type Arrays,
  DataError,
  type Neighbour,
  OptionError,
  type Provenance,
  quote,
  quoteList,
  type SavedModel,
  UNKNOWN,
  type VectorQuery,
  type Vocabulary,
  type WordVectors,
} from "@woodchuck/core";
import type { Preprocessor } from "@woodchuck/text";
import { analogyScorer } from "./analogy-scores";
import { BestRows } from "./best-rows";
import { DocumentEmbedder, inverseFrequencies, type Term, type TermWeighting } from "./document-vectors";
import { NearSpellings } from "./near-spellings";
import { dot, inverseLength, normalize, type Rows, TILE } from "./rows/rows";

/** The queries that share one pass over the rows. */
const BATCH = 512;

/** The queries of every kind of word vectors. A subclass supplies the rows. */
export abstract class VectorModel implements WordVectors {
  readonly family = "vectors";
  readonly size: number;
  readonly dim: number;
  abstract readonly matrix: Float32Array | undefined;
  private embedder: DocumentEmbedder | undefined;
  private spellings: NearSpellings | undefined;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly rows: Rows,
    readonly preprocessor: Preprocessor,
    readonly provenance: Provenance,
    private readonly termWeighting?: TermWeighting,
  ) {
    this.size = vocabulary.size;
    this.dim = rows.dim;
  }

  abstract toSaved(): SavedModel;

  /** A vector for a preprocessed word that the vocabulary lacks, if the model can make one. */
  protected compose?(word: string): Float32Array | undefined;

  protected savedWith(structure: string, own: Arrays): SavedModel {
    const { settings, arrays } = this.preprocessor.toSaved();
    const { provenance, vocabulary } = this;
    return { structure, provenance, settings, arrays: { ...arrays, ...vocabulary.toArrays(), ...own } };
  }

  idOf(word: string): number {
    const id = this.ownRow(word);
    return id === UNKNOWN ? this.vocabulary.unknownId : id;
  }

  wordAt(id: number): string {
    return this.vocabulary.wordAt(id);
  }

  vectorAt(id: number): Float32Array {
    if (!(Number.isInteger(id) && id >= 0 && id < this.size))
      throw new OptionError(`a row is a whole number from 0 to ${this.size - 1}, not ${id}`);
    const vector = new Float32Array(this.dim);
    this.rows.addTo(vector, id, 1);
    return vector;
  }

  vector(word: string): Float32Array | undefined {
    const composed = this.ownRow(word) === UNKNOWN ? this.compose?.(this.preprocessor.word(word)) : undefined;
    const id = this.idOf(word);
    return composed ?? (id === UNKNOWN ? undefined : this.vectorAt(id));
  }

  documentVector(text: string): Float32Array | undefined {
    if (typeof text !== "string") throw new OptionError(`a document must be a string, not ${typeof text}`);
    const weighting = () => this.termWeighting ?? inverseFrequencies(this.vocabulary);
    this.embedder ??= new DocumentEmbedder(this.rows, this.preprocessor, weighting(), (word) =>
      this.termOf(word),
    );
    return this.embedder.embed(text);
  }

  similarity(a: VectorQuery, b: VectorQuery): number {
    return dot(this.direction(a), this.direction(b));
  }

  neighbours(query: VectorQuery, count = 10): Neighbour[] {
    return this.neighboursOfEach([query], count)[0];
  }

  neighboursOfEach(queries: readonly VectorQuery[], count = 10): Neighbour[][] {
    if (typeof queries === "string")
      throw new OptionError("neighboursOfEach takes a list of words or vectors");
    const answers: Neighbour[][] = [];
    for (let start = 0; start < queries.length; start += BATCH) {
      const batch = queries.slice(start, start + BATCH);
      const best = batch.map(
        (query) => new BestRows(count, typeof query === "string" ? [this.idOf(query)] : []),
      );
      const directionAt = (index: number) => this.direction(batch[index]);
      this.rows.scan({ length: batch.length, directionAt }, this.size, (cosines, first, width) => {
        for (let query = 0; query < best.length; query++)
          best[query].offer(cosines, query * TILE, first, width);
      });
      answers.push(...best.map((rows) => this.neighboursFrom(rows, 1)));
    }
    return answers;
  }

  analogy(a: string, b: string, c: string, count = 10, method: AnalogyMethod = "add"): Neighbour[] {
    const fillScores = analogyScorer(method);
    const directions = [a, b, c].map((word) => this.direction(word));
    const best = new BestRows(
      count,
      [a, b, c].map((word) => this.idOf(word)),
    );
    const scores = new Float32Array(TILE);
    this.rows.scan(
      { length: 3, directionAt: (index) => directions[index] },
      this.size,
      (cosines, first, width) => {
        fillScores(cosines, 0, TILE, 2 * TILE, scores);
        best.offer(scores, 0, first, width);
      },
    );
    // Over the length of b − a + c, a sum of three cosines is the cosine to that vector.
    const [from, to, start] = directions;
    const target = start.map((value, column) => value + to[column] - from[column]);
    return this.neighboursFrom(best, method === "add" ? inverseLength(target) : 1);
  }

  nearSpellings(word: string, count = 5): string[] {
    this.spellings ??= new NearSpellings(this.vocabulary.words);
    return this.spellings.of(this.preprocessor.word(word), count);
  }

  /** The error for a word that has no vector. */
  protected unknownWord(word: string): DataError {
    const near = this.nearSpellings(word);
    const hint = near.length > 0 ? `; near spellings: ${quoteList(near)}` : "";
    return new DataError(`${quote(word)} is not in the model's vocabulary${hint}`);
  }

  /** A word's row, where the rare class does not count. */
  private ownRow(word: string): number {
    if (typeof word !== "string") throw new OptionError(`a word must be a string, not ${typeof word}`);
    const { words } = this.vocabulary;
    const id = words.idOf(this.preprocessor.word(word));
    // Stemming a stem can shorten it again, so one that an earlier answer gave is also tried as it is.
    return id === UNKNOWN ? words.idOf(word) : id;
  }

  /** Lower case is tried too, as an imported file does not say whether its text was lowercased. */
  private termOf(word: string): Term {
    const { words } = this.vocabulary;
    const id = [word, word.toLowerCase()]
      .map((spelling) => words.idOf(spelling))
      .find((row) => row !== UNKNOWN);
    return id ?? this.compose?.(word);
  }

  private direction(query: VectorQuery): Float32Array {
    if (typeof query === "string") {
      const vector = this.vector(query);
      if (!vector) throw this.unknownWord(query);
      return normalize(vector);
    }
    const vector =
      (query as VectorQuery | undefined)?.length === this.dim ? new Float32Array(query) : undefined;
    if (!vector || !allFinite(vector))
      throw new OptionError(`a query must be a word or ${this.dim} finite numbers`);
    return normalize(vector);
  }

  private neighboursFrom(best: BestRows, scale: number): Neighbour[] {
    return best.ranked().map(({ id, score }) => ({ word: this.wordAt(id), similarity: scale * score }));
  }
}
