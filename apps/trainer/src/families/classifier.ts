import { type Classifier, evaluateClassifier } from "@woodchuck/core";
import { readExamples } from "@woodchuck/core/node";
import { evaluationLines, noteUnknownLabels } from "../terminal/scores";
import { classifierPrediction } from "./classifier-predict";
import type { Family } from "./family";
import { watched } from "./watched";

export function classifierFamily(model: Classifier): Family {
  return {
    facts: { labels: model.labels, features: model.featureCount },

    async evaluate(path, { watch, ...options }, trainPath) {
      const { onProgress, signal } = options;
      const train = trainPath === undefined ? undefined : readExamples(trainPath, options);
      const scores = await evaluateClassifier(model, watched(readExamples(path, options), watch), {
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

    ...classifierPrediction(model),
  };
}
