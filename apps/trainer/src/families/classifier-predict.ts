import { argmax, type Classifier, decide, type Document } from "@woodchuck/core";
import { percent, printable } from "../terminal/output";
import type { Family } from "./family";

/** Four decimals are more than a probability is good for, and keep a table readable. */
const rounded = (probability: number) => Math.round(probability * 1e4) / 1e4;

/** How `predict` shows a classifier's decisions. */
export function classifierPrediction(model: Classifier): Pick<Family, "predictor" | "annotator"> {
  const { labels, rule } = model;
  const decisionOn = (document: Document) => {
    const probabilities = model.probabilities(document);
    const given = decide(rule, probabilities);
    return { given, probability: probabilities[given[0] ?? argmax(probabilities)] };
  };
  const featuresOf = (document: Document) =>
    model
      .explain(document)
      .map(({ feature }) => feature)
      .join(", ");

  return {
    predictor({ json, explain }) {
      if (json) {
        return (document) => {
          const { label, labels, probability, probabilities } = model.classify(document);
          const evidence = explain ? model.explain(document) : undefined;
          const decision = rule.multiLabel ? { labels } : { label, probability };
          return JSON.stringify({ ...decision, probabilities, evidence });
        };
      }
      const shown = labels.map(printable);
      return (document) => {
        const { given, probability } = decisionOn(document);
        const line = given.map((label) => shown[label]).join("|");
        return explain ? `${line}\t${percent(probability)}\t${printable(featuresOf(document))}` : line;
      };
    },

    annotator: ({ explain }) => ({
      columns: [
        rule.multiLabel ? "predicted_labels" : "predicted_label",
        "probability",
        ...(explain ? ["evidence"] : []),
      ],
      values(document) {
        const { given, probability } = decisionOn(document);
        const names = given.map((label) => labels[label]);
        const values = [rule.multiLabel ? names : (names[0] ?? null), rounded(probability)];
        return explain ? [...values, featuresOf(document)] : values;
      },
    }),
  };
}
