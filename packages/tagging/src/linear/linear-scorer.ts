import { type Arrays, type Evidence, savedArray, type SavedModel, ModelFileError } from "@woodchuck/core";
import type { TagSet } from "../corpus/tag-set";
import { Describer } from "../features/describer";
import type { FeatureSet } from "../features/feature-set";
import { featuresFromSaved, featuresToSaved, selectFeatures } from "../features/saved-features";
import { FIRST_COLUMN, MAX_OFFSET, WORDS } from "../features/templates";
import type { Lattice } from "../lattice/lattice";
import { Transitions } from "../lattice/transitions";
import type { EncodedSentence, Scorer, ScorerContext } from "../tagger/scorer";
import { RowAdder } from "./row-adder";
import { END } from "./row-table";
import { TypeCache } from "./type-cache";
import type { WeightLayout } from "./weight-layout";
import {
  compactWeights,
  STEP,
  stepsOf,
  tagOf,
  type Weights,
  weightsFromSaved,
  weightsToArrays,
} from "./weights";

export const LINEAR_TAGGER = "linear-tagger";

/** A long sentence is scored this many words at a time, so that the caches stay bounded within it. */
const WINDOW = 1024;
/** The caches are emptied when they pass either limit. */
const MAX_KEPT_SCORES = 2 ** 24;
const MAX_TYPES = 2 ** 17;

/** What training has found. */
export interface LinearParameters {
  readonly layout: WeightLayout;
  /** One for each pair of the layout. */
  readonly weights: ArrayLike<number>;
  /** Laid out as `TagSet.mayFollow` is. */
  readonly transitions: ArrayLike<number>;
  /** Multiplies both, to make them log scores. */
  readonly scale?: number;
}

/** Scores a word's tag as the sum of its features' weights. The perceptron and the CRF both give one. */
export class LinearScorer implements Scorer {
  readonly structure = LINEAR_TAGGER;
  readonly transitions: Transitions;
  private readonly caches: TypeCache[];
  private readonly adder: RowAdder;

  private constructor(
    readonly featureSet: FeatureSet,
    readonly weights: Weights,
    private readonly transitionTable: Float32Array,
    tagSet: TagSet,
  ) {
    this.transitions = Transitions.fromTable(tagSet.size, transitionTable, tagSet.mayFollow);
    this.adder = new RowAdder(weights);
    const describer = new Describer(featureSet.resources, false);
    this.caches = featureSet.plan.attributes.map(
      (_, source) =>
        new TypeCache(featureSet, this.adder, source, (table, text) => describer.add(source, table, text)),
    );
  }

  /** Weights are rounded as the file holds them, and features that are left with none are dropped. */
  static fromParameters(
    featureSet: FeatureSet,
    tagSet: TagSet,
    { layout, scale = 1, ...found }: LinearParameters,
  ): LinearScorer {
    const { weights, kept } = compactWeights(layout, found.weights, scale);
    const transitions = Float32Array.from(found.transitions, (weight) => scale * weight);
    return new LinearScorer(selectFeatures(featureSet, kept), weights, transitions, tagSet);
  }

  static fromSaved(
    saved: Pick<SavedModel, "settings" | "arrays">,
    { tagSet, columnCount }: ScorerContext,
  ): LinearScorer {
    const featureSet = featuresFromSaved(saved);
    if (featureSet.plan.attributes.length > FIRST_COLUMN + columnCount)
      throw new ModelFileError("the tagger's templates read a column that it lacks");
    const weights = weightsFromSaved(saved, featureSet.size, tagSet.size);
    const transitions = savedArray(saved, "transitions", Float32Array, (tagSet.size + 1) ** 2);
    return new LinearScorer(featureSet, weights, transitions, tagSet);
  }

  get facts(): Record<string, number> {
    return { features: this.featureSet.size, weights: this.weights.entries.length };
  }

  toSaved(): { settings: Record<string, unknown>; arrays: Arrays } {
    const { settings, arrays } = featuresToSaved(this.featureSet);
    return {
      settings,
      arrays: { ...arrays, ...weightsToArrays(this.weights), transitions: this.transitionTable },
    };
  }

  fill({ words, wordIds, columns }: EncodedSentence, lattice: Lattice): void {
    const { adder, caches, featureSet } = this;
    const marks = featureSet.resources.gazetteer?.mark(words);
    lattice.begin(this.transitions);
    for (let first = 0; first < words.length; first += WINDOW) {
      this.boundCaches();
      const start = Math.max(0, first - MAX_OFFSET);
      const end = Math.min(words.length, first + WINDOW + MAX_OFFSET);
      for (let source = 0; source < caches.length; source++) {
        const texts =
          source === WORDS ? words : source >= FIRST_COLUMN ? columns[source - FIRST_COLUMN] : marks;
        if (texts) caches[source].read(texts, start, end, source === WORDS ? wordIds : undefined);
      }
      const sums = this.sumTokens(end - start);
      for (let word = first; word < Math.min(words.length, first + WINDOW); word++)
        lattice.addWord(adder.scores, sums + (word - start) * adder.pitch, STEP);
    }
    lattice.finish();
  }

  /** The features that speak most for a tag, strongest first. */
  strongestFeatures(tag: number, count: number): Evidence[] {
    const { rowStarts, entries } = this.weights;
    const found: [feature: number, weight: number][] = [];
    for (let feature = 0; feature < this.featureSet.size; feature++)
      for (let at = rowStarts[feature]; at < rowStarts[feature + 1]; at++)
        if (tagOf(entries[at]) === tag && entries[at] > 0) found.push([feature, STEP * stepsOf(entries[at])]);
    found.sort((a, b) => b[1] - a[1]);
    return found
      .slice(0, count)
      .map(([feature, weight]) => ({ feature: this.featureSet.nameOf(feature), weight }));
  }

  /** Scores the `length` tokens that the caches last read, and gives where their rows start in the adder. */
  private sumTokens(length: number): number {
    const { adder, caches, featureSet } = this;
    const { joins, slots } = featureSet.plan;
    const stride = joins.length + slots.length + 1;
    const terms = adder.terms.resize(length * stride).fill(END, 0, length * stride);
    featureSet.join(caches, 0, length, terms, stride);
    for (let source = 0, first = joins.length; source < caches.length; first += caches[source++].slots.length)
      caches[source].listTerms(length, terms, first, stride);
    return adder.take(length);
  }

  private boundCaches(): void {
    const { adder, caches } = this;
    if (adder.keptCount <= MAX_KEPT_SCORES && caches.every(({ table }) => table.size <= MAX_TYPES)) return;
    adder.forgetKept();
    for (const cache of caches) cache.clear();
  }
}
