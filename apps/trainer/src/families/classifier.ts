import {
  argmax,
  type Classifier,
  type ClassifierEvaluation,
  evaluateClassifier,
  quoteList,
} from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { aligned, grouped, percent, printable } from "../terminal/output";
import type { Family } from "./family";

export function classifierFamily(model: Classifier): Family {
  return {
    facts: { labels: model.labels, features: model.featureCount },

    async evaluate(path, options) {
      const scores = await evaluateClassifier(model, readExamples(path, options));
      if (scores.unknownLabels.length > 0) {
        const message = `labels that the model never saw count as mistakes: ${quoteList(scores.unknownLabels)}`;
        options.onProgress?.({ type: "note", message });
      }
      return { json: scores, lines: scoreLines(scores) };
    },

    predictor({ json, explain }) {
      if (json)
        return (text) =>
          JSON.stringify({ ...model.classify(text), evidence: explain ? model.explain(text) : undefined });
      const labels = model.labels.map(printable);
      if (!explain) return (text) => labels[argmax(model.probabilities(text))];
      return (text) => {
        const { label, probability } = model.classify(text);
        const features = model.explain(text).map(({ feature }) => feature);
        return [label ?? "", percent(probability), features.join(", ")].map(printable).join("\t");
      };
    },
  };
}

function scoreLines({ accuracy, macroF1, examples, classes }: ClassifierEvaluation): string[] {
  const perClass = classes.map(({ label, precision, recall, f1, support }) => [
    label,
    ...[precision, recall, f1].map(percent),
    grouped(support),
  ]);
  return [
    ...aligned([["label", "precision", "recall", "F1", "examples"], ...perClass]),
    "",
    `accuracy ${percent(accuracy)}, macro F1 ${percent(macroF1)}, on ${grouped(examples)} examples`,
  ];
}
