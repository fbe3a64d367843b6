import { type Classifier, type ClassifierEvaluation, evaluateClassifier, quoteList } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { aligned, grouped, percent } from "../terminal/output";
import { classifierPrediction } from "./classifier-predict";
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

    ...classifierPrediction(model),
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
