import { DataError } from "../errors";
import type { ClassifierEvaluation } from "../metrics/evaluate";
import { Examiner } from "../metrics/examiner";
import { Outcomes } from "../metrics/outcomes";
import { OVERLAP_SAMPLES, overlapOf } from "../metrics/overlap";
import { reportOf } from "../metrics/report";
import { type Scores, Tally } from "../metrics/scores";
import type { Classifier, Example, Source } from "../models";
import { type Given, resolveOptions } from "../options";
import { type Controls, ProgressMeter } from "../training/progress";
import { collect, crossValidationOptions, foldedPlan, type Plan } from "./plan";

/** Makes a classifier, features and all, from nothing but the examples that it is given. */
export type ClassifierTrainer = (examples: Example[], controls: Controls) => Classifier | Promise<Classifier>;

export type CrossValidationOptions = Given<typeof crossValidationOptions> & Controls;

type Rates = Omit<Scores, "examples">;

/** The scores of all folds' predictions taken together, and then fold by fold. */
export interface CrossValidation extends ClassifierEvaluation {
  readonly folds: readonly Scores[];
  readonly mean: Rates;
  readonly minimum: Rates;
  readonly maximum: Rates;
  /** Of training, over all folds. */
  readonly seconds: number;
}

/** Stratified k-fold cross-validation. Examples that share a group, or by default a text, share a fold. */
export async function crossValidate(
  examples: Source<Example>,
  train: ClassifierTrainer,
  { onProgress, signal, ...given }: CrossValidationOptions = {},
): Promise<CrossValidation> {
  const settings = resolveOptions(crossValidationOptions, given);
  const controls = { onProgress, signal };
  const plan = foldedPlan(await collect(examples, controls), settings, controls);
  return (await runPlan(plan, train, "folds", controls)).result;
}

/** Trains and tests in each fold. `stage` names the work in progress events. */
export async function runPlan(
  plan: Plan,
  train: ClassifierTrainer,
  stage: string,
  controls: Controls,
): Promise<{ result: CrossValidation; outcomes: Outcomes }> {
  const { tested, starts, seen } = plan;
  const foldCount = starts.length - 1;
  const meter = new ProgressMeter(controls, stage, "examples", tested.length);
  const outcomes = new Outcomes();
  const unknownLabels = new Set<string>();
  const folds: Scores[] = [];
  let multiLabel = false;
  let seconds = 0;
  for (let fold = 0; fold < foldCount; fold++) {
    const startedAt = performance.now();
    const classifier = await trainFold(plan, fold, train, controls);
    seconds += (performance.now() - startedAt) / 1000;
    multiLabel ||= classifier.rule.multiLabel;
    const examiner = new Examiner(classifier, outcomes);
    for (let at = starts[fold]; at < starts[fold + 1]; at++) {
      examiner.examine(tested[at]);
      if (meter.advance(1)) await meter.pause();
    }
    meter.report();
    // One small fold may well hold only labels that the others lack.
    if (foldCount === 1) examiner.checkLabels();
    for (const label of examiner.unknownLabels) unknownLabels.add(label);
    folds.push(new Tally(outcomes, (example) => example >= starts[fold]).scores());
  }

  const samples = tested.filter((_, at) => seen?.[at]).slice(0, OVERLAP_SAMPLES);
  const texts = samples.map(({ text }) => text);
  const result = {
    ...reportOf(outcomes, multiLabel),
    unknownLabels: [...unknownLabels],
    overlap: seen && overlapOf(outcomes, seen, texts),
    folds,
    mean: across(folds, (values) => values.reduce((sum, value) => sum + value) / values.length),
    minimum: across(folds, (values) => Math.min(...values)),
    maximum: across(folds, (values) => Math.max(...values)),
    seconds,
  };
  return { result, outcomes };
}

/** Passes on only the first fold's notes, since the other folds would repeat them. */
async function trainFold(
  plan: Plan,
  fold: number,
  train: ClassifierTrainer,
  { onProgress, signal }: Controls,
): Promise<Classifier> {
  const where = plan.starts.length > 2 ? `training for fold ${fold + 1}: ` : "";
  try {
    return await train(plan.trainingSet(fold), {
      signal,
      onProgress: (event) => {
        if (fold === 0 && event.type === "note") onProgress?.({ ...event, message: where + event.message });
      },
    });
  } catch (error) {
    // What is true of a fold, such as having one label, may not be true of the user's data.
    throw error instanceof DataError && where
      ? new DataError(where + error.message, { cause: error })
      : error;
  }
}

function across(folds: readonly Scores[], summarise: (values: number[]) => number): Rates {
  const names = (Object.keys(folds[0]) as (keyof Scores)[]).filter((name) => name !== "examples");
  const entries = names.map((name) => {
    const values = folds.flatMap((scores) => scores[name] ?? []);
    return [name, values.length > 0 ? summarise(values) : null];
  });
  return Object.fromEntries(entries) as Rates;
}
