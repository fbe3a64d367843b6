import { DataError } from "../errors";
import { type Confusion, confusionOf } from "./confusion";
import { isGold, labelOf, Outcomes } from "./outcomes";
import { type ClassScores, type Scores, Tally } from "./scores";

export interface ClassificationReport extends Scores {
  readonly multiLabel: boolean;
  /** The 95% Wilson interval, which takes the examples to be independent. */
  readonly accuracyInterval: readonly [low: number, high: number];
  /** What always giving the commonest true answer would score. */
  readonly baseline: { readonly labels: readonly string[]; readonly accuracy: number };
  readonly classes: readonly ClassScores[];
  /** Only where each example has one label. */
  readonly confusion?: Confusion;
}

export function reportOf(outcomes: Outcomes, multiLabel: boolean, declared = 0): ClassificationReport {
  if (outcomes.size === 0) throw new DataError("there are no examples to evaluate on");
  const tally = new Tally(outcomes, undefined, declared);
  const scores = tally.scores();
  return {
    ...scores,
    multiLabel,
    accuracyInterval: wilsonInterval(scores.accuracy, scores.examples),
    baseline: majorityBaseline(outcomes),
    classes: tally.classes(),
    confusion: multiLabel ? undefined : confusionOf(outcomes),
  };
}

/**
 * Scores predictions from anywhere. Each is a label, a list of labels, or `null` for abstaining.
 * `labels` count towards the macro averages even if they never occur.
 */
export function scorePredictions(
  gold: readonly (string | readonly string[])[],
  predicted: readonly (string | readonly string[] | null)[],
  { labels = [] }: { labels?: readonly string[] } = {},
): ClassificationReport {
  if (gold.length !== predicted.length)
    throw new DataError(`there are ${gold.length} true answers but ${predicted.length} predictions`);
  const outcomes = new Outcomes();
  for (const label of labels) outcomes.idOf(label);
  const declared = outcomes.labels.length;
  gold.forEach((truth, at) => outcomes.add(listOf(truth, at), listOf(predicted[at] ?? [], at)));
  return reportOf(outcomes, gold.some(Array.isArray) || predicted.some(Array.isArray), declared);
}

function listOf(answer: unknown, position: number): string[] {
  const labels: unknown[] = Array.isArray(answer) ? answer : [answer];
  if (labels.every((label) => typeof label === "string")) return labels;
  throw new DataError(`example ${position + 1} has a label that is not a string`);
}

/** The normal distribution's 97.5th percentile. */
const Z = 1.959963984540054;

function wilsonInterval(share: number, count: number): [number, number] {
  const pull = Z ** 2 / count;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = (Z * Math.sqrt((share * (1 - share) + pull / 4) / count)) / (1 + pull);
  return [Math.max(0, centre - reach), Math.min(1, centre + reach)];
}

function majorityBaseline(outcomes: Outcomes): ClassificationReport["baseline"] {
  const counts = new Map<number | string, number>();
  let best = { ids: [] as number[], count: 0 };
  for (let example = 0; example < outcomes.size; example++) {
    const ids = outcomes.eventsOf(example).filter(isGold).map(labelOf);
    const key = ids.length === 1 ? ids[0] : ids.sort((a, b) => a - b).join();
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (count > best.count) best = { ids, count };
  }
  return { labels: best.ids.map((id) => outcomes.labels[id]).sort(), accuracy: best.count / outcomes.size };
}
