import { type Classifier, type Document, type Example, labelFinder, labelsOf } from "@woodchuck/core";
import type { Section } from "../page/page";
import { explained, rankings } from "../page/parts";
import { clippedDocument } from "../page/text";
import { Reservoir } from "../samples";

const MOST_LABELS = 100;
const EXAMPLES_PER_LABEL = 300;
const LONGEST_FIELD = 1000;
const FEATURES_PER_EXAMPLE = 10;
const SHOWN_FEATURES = 8;

/** An even sample of the examples of each label. */
export class LabelSample {
  readonly byLabel = new Map<string, Reservoir<Document>>();

  add(example: Example): void {
    for (const label of labelsOf(example)) {
      if (!this.byLabel.has(label) && this.byLabel.size < MOST_LABELS)
        this.byLabel.set(label, new Reservoir(EXAMPLES_PER_LABEL));
      this.byLabel.get(label)?.offer(() => clippedDocument(example.text, LONGEST_FIELD));
    }
  }
}

/**
 * Goes by what features do in examples, and not by their weights. That works for hidden layers and hashed
 * features too, and passes over large weights on features that hardly occur.
 */
export function featureSection(model: Classifier, { byLabel }: LabelSample): Section | false {
  const find = labelFinder(model.labels);
  const lists = [...byLabel]
    .map(([label, { items }]) => ({ id: find(label), items }))
    .filter(({ id }) => id >= 0)
    .sort((a, b) => a.id - b.id)
    .map(({ id, items }) => ({ name: model.labels[id], entries: strongest(model, model.labels[id], items) }))
    .filter(({ entries }) => entries.length > 0);
  const some = model.labels.length > MOST_LABELS && `, for the first ${MOST_LABELS} labels in the data`;
  return (
    lists.length > 0 && {
      title: "Strongest features",
      body: [
        explained([
          "What each feature adds to a label's log-odds, on average over examples of that label",
          some,
          ".",
        ]),
        rankings(lists),
      ],
    }
  );
}

function strongest(model: Classifier, label: string, documents: readonly Document[]) {
  const means = new Map<string, number>();
  for (const document of documents)
    for (const { feature, weight } of model.explain(document, FEATURES_PER_EXAMPLE, label))
      means.set(feature, (means.get(feature) ?? 0) + weight / documents.length);
  return [...means]
    .sort(([, a], [, b]) => b - a)
    .slice(0, SHOWN_FEATURES)
    .map(([feature, weight]) => ({ feature, weight }));
}
