import { checkedExample } from "../examples";
import type { Classifier, Document, Example, Source } from "../models";
import { type Controls, ProgressMeter } from "../training/progress";
import { StringTable, UNKNOWN } from "../vocabulary/string-table";
import { Examiner } from "./examiner";
import { Outcomes } from "./outcomes";
import { documentKey, type Overlap, OVERLAP_SAMPLES, overlapOf } from "./overlap";
import { type ClassificationReport, reportOf } from "./report";

export interface ClassifierEvaluation extends ClassificationReport {
  /** Labels in the data that the model never saw. Their examples count as mistakes. */
  readonly unknownLabels: readonly string[];
  /** Only where the training data is known. */
  readonly overlap?: Overlap;
}

export interface EvaluationOptions extends Controls {
  /** The training data, in which to look for the test examples. */
  train?: Source<Example>;
}

/** Scores a classifier on a stream of examples, whose texts it does not keep. */
export async function evaluateClassifier(
  classifier: Classifier,
  examples: Source<Example>,
  { train, ...controls }: EvaluationOptions = {},
): Promise<ClassifierEvaluation> {
  const trained = train && (await documentKeys(train, controls));
  const outcomes = new Outcomes();
  const examiner = new Examiner(classifier, outcomes);
  const seen: boolean[] = [];
  const samples: Document[] = [];
  const meter = new ProgressMeter(controls, "scoring", "examples");
  for await (const item of examples) {
    const example = checkedExample(item, outcomes.size);
    examiner.examine(example);
    if (trained) seen.push(trained.idOf(documentKey(example.text)) !== UNKNOWN);
    if (seen.at(-1) && samples.length < OVERLAP_SAMPLES) samples.push(example.text);
    if (meter.advance(1)) await meter.pause();
  }
  meter.report();
  examiner.checkLabels();
  return {
    ...reportOf(outcomes, classifier.rule.multiLabel),
    unknownLabels: [...examiner.unknownLabels],
    overlap: trained && overlapOf(outcomes, seen, samples),
  };
}

async function documentKeys(examples: Source<Example>, controls: Controls): Promise<StringTable> {
  const keys = new StringTable();
  const meter = new ProgressMeter(controls, "reading", "examples");
  let position = 0;
  for await (const example of examples) {
    keys.add(documentKey(checkedExample(example, position++).text));
    if (meter.advance(1)) await meter.pause();
  }
  return keys;
}
