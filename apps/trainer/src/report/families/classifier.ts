import {
  argmax,
  type Classifier,
  type ClassifierEvaluation,
  decide,
  evaluateClassifier,
  type Example,
  labelFinder,
  labelsOf,
} from "@woodchuck/core";
import { grouped, percent } from "../../terminal/output";
import { type Content, markup } from "../page/html";
import type { Section, Sections } from "../page/page";
import { explained, table, tiles, warning } from "../page/parts";
import { clipped, documentText, listed, LONGEST_TEXT } from "../page/text";
import { Highest } from "../samples";
import { Calibration, calibrationSection } from "../sections/calibration";
import { classSection } from "../sections/class-scores";
import { confusionSection } from "../sections/confusion";
import { featureSection, LabelSample } from "./label-features";
import type { Portrait } from "./portrait";

const SHOWN_MISTAKES = 50;

interface Mistake {
  readonly text: string;
  readonly gold: readonly string[];
  readonly predicted: readonly string[];
  readonly probability: number;
  readonly evidence: readonly string[];
}

/** Features come from the `training` examples where those are at hand, and else from the test data. */
export function classifierPortrait(
  model: Classifier,
  training?: LabelSample,
): Portrait<Example, ClassifierEvaluation> {
  const { labels, rule } = model;
  const find = labelFinder(labels);
  const calibration = new Calibration();
  const mistakes = new Highest<Mistake>(SHOWN_MISTAKES);
  const sample = training ?? new LabelSample();
  return {
    watch(example) {
      if (!training) sample.add(example);
      const gold = labelsOf(example);
      const goldIds = gold.map(find);
      const probabilities = model.probabilities(example.text);
      for (const id of rule.multiLabel ? labels.keys() : [argmax(probabilities)])
        calibration.add(probabilities[id], goldIds.includes(id));
      const given = decide(rule, probabilities);
      const wrong = given.find((id) => !goldIds.includes(id));
      if (wrong === undefined) return;
      mistakes.offer(probabilities[wrong], () => ({
        text: clipped(documentText(example.text), LONGEST_TEXT),
        gold,
        predicted: given.map((id) => labels[id]),
        probability: probabilities[wrong],
        evidence: model.explain(example.text, 3, labels[wrong]).map(({ feature }) => feature),
      }));
    },
    score: (examples, controls) => evaluateClassifier(model, examples, controls),
    headline: classifierHeadline,
    sections: (scores) => [
      ...(scores ? labelSections(scores) : []),
      calibrationSection(calibration, rule.multiLabel ? "candidate labels" : "answers", !rule.multiLabel),
      featureSection(model, sample),
      mistakeSection(mistakes.items, rule.multiLabel),
    ],
  };
}

export function classifierHeadline(scores: ClassifierEvaluation): Content {
  const { accuracy, accuracyInterval, baseline, logLoss, multiLabel, coverage, overlap, unknownLabels } =
    scores;
  const answer = baseline.labels.length > 0 ? listed(baseline.labels, 3) : "nothing";
  const without = overlap?.without && ` Without them, accuracy is ${percent(overlap.without.accuracy)}.`;
  return [
    tiles(
      [
        multiLabel ? "exact match" : "accuracy",
        percent(accuracy),
        `95%: ${accuracyInterval.map(percent).join(" to ")}`,
      ],
      ["macro F1", percent(scores.macroF1), "each label counts alike"],
      multiLabel && ["micro F1", percent(scores.microF1), "all labels pooled"],
      !multiLabel &&
        coverage < 1 && [
          "answered",
          percent(coverage),
          `${percent(scores.answeredPrecision)} of those are right`,
        ],
      logLoss !== null && ["log loss", logLoss.toFixed(3), "lower is better"],
      ["baseline", percent(baseline.accuracy), ["always ", answer]],
      ["examples", grouped(scores.examples), `${grouped(scores.classes.length)} labels`],
    ),
    !!overlap?.count &&
      warning([`Also in the training data: ${grouped(overlap.count)} of these examples.`, without]),
    unknownLabels.length > 0 &&
      warning(["Labels that the model never saw count as mistakes: ", listed(unknownLabels), "."]),
  ];
}

export const labelSections = ({ classes, confusion }: ClassifierEvaluation): Sections => [
  confusion && confusionSection(classes, confusion.mistakes, "examples"),
  classSection(classes, "label", "examples"),
];

function mistakeSection(mistakes: readonly Mistake[], multiLabel: boolean): Section | false {
  return (
    mistakes.length > 0 && {
      title: "Most confident mistakes",
      body: [
        explained([
          multiLabel && "Examples that got a label which they lack, with its probability. ",
          "Where the model is this sure, the gold label is often the one at fault.",
        ]),
        table(
          mistakes,
          [
            [
              "text",
              ({ text, evidence }) =>
                markup`<div dir="auto">${text}</div><small>${evidence.length > 0 && ["because of ", listed(evidence)]}</small>`,
              "wide",
            ],
            ["gold", ({ gold }) => (gold.length > 0 ? listed(gold) : "(none)")],
            ["predicted", ({ predicted }) => listed(predicted)],
            ["probability", ({ probability }) => percent(probability), "number"],
          ],
          12,
        ),
      ],
    }
  );
}
