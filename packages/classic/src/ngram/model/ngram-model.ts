import {
  DataError,
  type LanguageModel,
  ModelFileError,
  type Provenance,
  type SavedModel,
  type Step,
  type StreamedModel,
} from "@woodchuck/core";
import * as v from "valibot";
import { LanguageVocabulary } from "../../language/vocabulary/language-vocabulary";
import { PendingTrie } from "./pending-trie";
import { type NgramRows, walkRows } from "./rows";
import { scoreInBatches } from "./score";
import { type NgramState, TOO_LONG, Trie } from "./trie";

/** An n-gram language model, with any smoothing. */
export class NgramModel implements LanguageModel<NgramState> {
  readonly family = "language-model";
  readonly remembersSentences = false;
  readonly normalized: boolean;
  readonly order: number;
  /** How many n-grams it has of each order, from the unigrams up. */
  readonly ngramCounts: readonly number[];
  private readonly startState: NgramState;

  constructor(
    readonly vocabulary: LanguageVocabulary,
    private ngrams: Trie | PendingTrie,
    readonly provenance: Provenance,
  ) {
    this.ngramCounts = ngrams.ngramCounts;
    this.order = this.ngramCounts.length;
    this.normalized = ngrams.form.unseenBackoff === 0;
    this.startState = Array.from({ length: this.order - 1 }, (_, k) =>
      k === 0 ? vocabulary.startId : TOO_LONG,
    );
  }

  static fromSaved(this: void, saved: SavedModel): NgramModel {
    const schema = v.object({
      order: v.pipe(v.number(), v.integer(), v.minValue(1)),
      interpolated: v.boolean(),
      unseenBackoff: v.number(),
      hasAllSuffixes: v.boolean(),
    });
    const settings = v.safeParse(schema, saved.settings.ngrams);
    if (!settings.success) throw new ModelFileError("the settings of the n-grams are damaged");
    const { order, ...form } = settings.output;
    const vocabulary = LanguageVocabulary.fromSaved(saved);
    return new NgramModel(
      vocabulary,
      Trie.fromArrays(saved.arrays, order, vocabulary.size, form),
      saved.provenance,
    );
  }

  toSaved(): SavedModel {
    return this.savedWith(this.trie.toArrays());
  }

  toStreamed(): StreamedModel {
    return this.ngrams instanceof PendingTrie ? this.savedWith(this.ngrams.lend()) : this.toSaved();
  }

  start(): NgramState {
    return this.startState;
  }

  /** After `</s>` comes the start of a new sentence. */
  advance(state: NgramState, id: number): Step<NgramState> {
    this.checkId(id);
    const step = this.trie.advance(this.checked(state), id);
    return id === this.vocabulary.endId ? { ...step, state: this.startState } : step;
  }

  distribution(state: NgramState): Float64Array {
    return this.trie.distribution(this.checked(state));
  }

  scoreIds(
    ids: Int32Array,
    after = this.startState,
  ): { log10Probabilities: Float32Array; state: NgramState } {
    for (let at = 0; at < ids.length; at++) this.checkId(ids[at]);
    const course = { after: this.checked(after), start: this.startState, endId: this.vocabulary.endId };
    return scoreInBatches(this.trie, ids instanceof Int32Array ? ids : Int32Array.from(ids), course);
  }

  /** Every n-gram with its log₁₀ probability and backoff, from the unigrams up. */
  rows(): Iterable<NgramRows> {
    return walkRows(this.trie);
  }

  private get trie(): Trie {
    return this.ngrams instanceof PendingTrie ? (this.ngrams = this.ngrams.load()) : this.ngrams;
  }

  private savedWith<Value>(ngramArrays: Readonly<Record<string, Value>>) {
    const { settings, arrays } = this.vocabulary.toSaved();
    return {
      structure: "ngram",
      provenance: this.provenance,
      settings: { ...settings, ngrams: { order: this.order, ...this.ngrams.form } },
      arrays: { ...arrays, ...ngramArrays },
    };
  }

  private checkId(id: number): void {
    // The vocabulary words the error.
    if (id >>> 0 !== id || id >= this.vocabulary.size) this.vocabulary.tokenAt(id);
  }

  private checked(state: NgramState): NgramState {
    if (state?.length === this.order - 1) return state;
    throw new DataError("a state must come from this model's start, advance or scoreIds");
  }
}

export const ngramLoaders = { ngram: NgramModel.fromSaved };
