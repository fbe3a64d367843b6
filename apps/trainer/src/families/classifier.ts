import { argmax, type Classifier, evaluateClassifier } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { percent, printable } from "../terminal/output";
import { evaluationLines, noteUnknownLabels } from "../terminal/scores";
import type { Family } from "./family";

export function classifierFamily(model: Classifier): Family {
  return {
    facts: { labels: model.labels, features: model.featureCount },

    async evaluate(path, options, trainPath) {
      const { onProgress, signal } = options;
      const train = trainPath === undefined ? undefined : readExamples(trainPath, options);
      const scores = await evaluateClassifier(model, readExamples(path, options), {
        train,
        onProgress,
        signal,
      });
      noteUnknownLabels(scores.unknownLabels, options);
      if (!train && scores.examples === model.provenance.datasheet.examples) {
        const message = `the model was trained on just as many examples; if these are the same, the scores are too high, which \`train\` checks`;
        onProgress?.({ type: "note", message });
      }
      return { json: scores, lines: evaluationLines(scores) };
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
