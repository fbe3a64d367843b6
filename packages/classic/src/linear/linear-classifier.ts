import {
  argmax,
  type Classification,
  classificationOf,
  type Classifier,
  DataError,
  type DecisionRule,
  type Document,
  type Evidence,
  ModelFileError,
  type Provenance,
  quote,
  quoteList,
  type SavedModel,
  type SparseMatrix,
  SparseMatrixBuilder,
} from "@woodchuck/core";
import * as v from "valibot";
import { Featurizer } from "../features/featurizer";
import type { FeatureContext } from "../features/saved-features";
import { headGradient } from "./head";
import { scoreColumns } from "./learner";
import { type Part, partsFromSaved, partsToSaved } from "./parts";
import { addScores, lastLayer, pooled, toProbabilities } from "./scores";
import type { WeightBits } from "./weight-codec";

export interface LinearModel {
  readonly labels: readonly string[];
  readonly rule: DecisionRule;
  readonly featurizer: Featurizer;
  readonly parts: readonly Part[];
  readonly bits: WeightBits;
  readonly provenance: Provenance;
}

const settingsSchema = v.object({
  labels: v.pipe(v.array(v.string()), v.nonEmpty()),
  rule: v.object({ multiLabel: v.boolean(), thresholds: v.array(v.number()) }),
  bits: v.picklist([8, 32]),
});

/** A classifier that scores each label by a weighted sum of a document's features, or by hidden layers on such sums. */
export class LinearClassifier implements Classifier, LinearModel {
  readonly family = "classifier";
  readonly labels: readonly string[];
  readonly rule: DecisionRule;
  readonly featurizer: Featurizer;
  readonly parts: readonly Part[];
  readonly bits: WeightBits;
  readonly provenance: Provenance;
  private readonly counts = new SparseMatrixBuilder();
  private readonly values = new SparseMatrixBuilder();

  constructor(model: LinearModel) {
    this.labels = model.labels;
    this.rule = model.rule;
    this.featurizer = model.featurizer;
    this.parts = model.parts;
    this.bits = model.bits;
    this.provenance = model.provenance;
  }

  static fromSaved(this: void, saved: SavedModel, context: FeatureContext = {}): LinearClassifier {
    const settings = v.safeParse(settingsSchema, saved.settings);
    if (!settings.success || settings.output.labels.length !== settings.output.rule.thresholds.length)
      throw new ModelFileError("the label list is damaged");
    const { labels, rule, bits } = settings.output;
    const featurizer = Featurizer.fromSaved(saved, context);
    const columns = [labels.length, scoreColumns({ labelCount: labels.length, ...rule })];
    const parts = partsFromSaved(saved, featurizer, columns, bits);
    return new LinearClassifier({ labels, rule, featurizer, parts, bits, provenance: saved.provenance });
  }

  get fields(): readonly string[] | undefined {
    return this.featurizer.fields;
  }

  get featureCount(): number {
    return this.featurizer.size;
  }

  toSaved(): SavedModel {
    const { labels, rule, bits, provenance } = this;
    const features = this.featurizer.toSaved();
    const parts = partsToSaved(this.parts, this.featurizer, bits);
    return {
      structure: "linear-classifier",
      provenance,
      settings: { ...features.settings, ...parts.settings, labels, rule, bits },
      arrays: { ...features.arrays, ...parts.arrays },
    };
  }

  /** The score of each label, before the softmax or sigmoid. For Naive Bayes it is ln P(label, document). */
  scores(document: Document): Float64Array {
    this.counts.clear();
    this.featurizer.count(document, this.counts);
    const scores = new Float64Array(this.labels.length);
    for (const part of this.parts) addScores(part, this.valuesFor(part), 0, scores);
    return scores;
  }

  probabilities(document: Document): Float64Array {
    return toProbabilities(this.scores(document), this.rule.multiLabel);
  }

  classify(document: Document): Classification {
    return classificationOf(this, this.probabilities(document));
  }

  /**
   * A feature's weight is what it adds to the label's log-odds: against the other labels, each by its probability.
   * With hidden layers that is its value times the gradient.
   */
  explain(document: Document, count = 5, label?: string): Evidence[] {
    const scores = this.scores(document);
    const chosen = label === undefined ? argmax(scores) : this.labels.indexOf(label);
    if (chosen < 0)
      throw new DataError(`${quote(String(label))} is none of the labels ${quoteList(this.labels)}`);
    scores[chosen] = -Infinity;
    const contrast = this.rule.multiLabel
      ? scores.fill(0)
      : toProbabilities(scores, false).map((share) => -share);
    contrast[chosen] = 1;

    const effects = new Map<number, number>();
    for (const part of this.parts) {
      const { weights, base, bias, head } = part;
      const row = this.valuesFor(part);
      const ofScores = contrast.subarray(-lastLayer(part).bias.length);
      const ownContrast = head ? headGradient(head, pooled(part, row, 0), ofScores) : ofScores;
      const { columns, values, rowStarts } = row;
      columns.subarray(0, rowStarts[1]).forEach((feature, entry) => {
        const weight = ownContrast.reduce(
          (sum, share, column) =>
            sum + share * (weights[feature * bias.length + column] + (base?.[column] ?? 0)),
          0,
        );
        effects.set(feature, (effects.get(feature) ?? 0) + values[entry] * weight);
      });
    }
    return this.featurizer.evidence(document, effects, count);
  }

  /** The last document's row, as a part weighs it. */
  private valuesFor({ weighting }: Part): SparseMatrix {
    if (weighting.isIdentity) return this.counts;
    this.values.clear();
    weighting.weigh(this.counts, 0, this.values);
    return this.values;
  }
}
