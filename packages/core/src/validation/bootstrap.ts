import { isHit, type Outcomes, VERDICTS } from "../metrics/outcomes";
import { f1, macro, micro, ratio } from "../metrics/scores";
import type { Random } from "../random";
import { bucketsOf } from "./buckets";
import { Resampler } from "./resampler";

export const METRICS = ["accuracy", "macroF1", "microF1"] as const;
export type Metric = (typeof METRICS)[number];

const SIGNIFICANCE_LEVEL = 0.05;
const [FEWEST_RESAMPLES, MOST_RESAMPLES] = [1000, 10_000];
/** Steps to spend on one test; about a quarter of a second. */
const STEP_BUDGET = 1e8;

/** How far one classifier is ahead of another. */
export interface PairedTest {
  readonly difference: number;
  /** The middle 95% of the resampled differences. */
  readonly interval: readonly [low: number, high: number];
  /** The chance of so large a difference, either way, between equally good classifiers. */
  readonly pValue: number;
  /** Whether `pValue` is under 0.05. */
  readonly significant: boolean;
  readonly resamples: number;
}

/** A metric as a function of `width` counts, to which each example adds. */
interface Statistic {
  readonly width: number;
  countedBy(example: number): number[];
  value(counts: Float64Array): number;
}

function statisticOf(outcomes: Outcomes, metric: Metric): Statistic {
  if (metric === "accuracy") {
    return {
      width: 2,
      countedBy: (example) => [Number(outcomes.eventsOf(example).every(isHit))],
      value: ([wrong, right]) => ratio(right, wrong + right),
    };
  }
  if (metric === "microF1") {
    return {
      width: VERDICTS,
      countedBy: (example) => outcomes.eventsOf(example).map((event) => event % VERDICTS),
      value: (counts) => micro(f1, counts),
    };
  }
  return {
    width: VERDICTS * outcomes.labels.length,
    countedBy: (example) => outcomes.eventsOf(example),
    value: (counts) => macro(f1, counts),
  };
}

/**
 * The paired bootstrap test of two classifiers' outcomes on the same examples. It resamples whole
 * `groups`, and counts how often the difference δ* strays from the observed δ by as much as |δ|.
 */
export function pairedBootstrap(
  pair: readonly [Outcomes, Outcomes],
  metric: Metric,
  groups: Int32Array,
  random: Random,
): PairedTest {
  const [first, second] = pair.map((outcomes) => statisticOf(outcomes, metric));
  const { sizes, starts, slots } = kindsOfGroups(first, second, groups);
  const counts = new Float64Array(first.width + second.width);
  const differenceAt = (weights: Int32Array) => {
    counts.fill(0);
    for (let kind = 0; kind < weights.length; kind++)
      for (let at = starts[kind]; at < starts[kind + 1]; at++) counts[slots[at]] += weights[kind];
    return first.value(counts.subarray(0, first.width)) - second.value(counts.subarray(first.width));
  };

  const difference = differenceAt(Int32Array.from(sizes));
  const resampler = new Resampler(sizes, random);
  const affordable = Math.floor(STEP_BUDGET / (resampler.cost + slots.length + counts.length));
  const resamples = Math.max(FEWEST_RESAMPLES, Math.min(MOST_RESAMPLES, affordable));
  const resampled = Float64Array.from({ length: resamples }, () => differenceAt(resampler.draw())).sort();
  // Ties count as extreme, whichever way rounding took them.
  const extreme = resampled.filter((other) => Math.abs(other - difference) >= Math.abs(difference) - 1e-12);
  // Resampling a handful of groups is overconfident. No split of d disagreements beats d like tosses of a coin.
  const floor = Math.min(1, 2 * 0.5 ** disagreeingGroups(pair, groups));
  const pValue = Math.max(floor, (extreme.length + 1) / (resamples + 1));
  const tail = Math.floor((resamples * SIGNIFICANCE_LEVEL) / 2);
  return {
    difference,
    interval: [resampled[tail], resampled[resamples - 1 - tail]],
    pValue,
    significant: pValue < SIGNIFICANCE_LEVEL,
    resamples,
  };
}

/** Merges groups that add to the same counts. Kind `k` adds to `slots[starts[k]]` up to `slots[starts[k + 1]]`. */
function kindsOfGroups(first: Statistic, second: Statistic, groups: Int32Array) {
  const byGroup = bucketsOf(groups);
  const kindsByKey = new Map<string, number>();
  const sizes: number[] = [];
  const starts = [0];
  const slots: number[] = [];
  for (let group = 0; group + 1 < byGroup.starts.length; group++) {
    const added: number[] = [];
    for (let at = byGroup.starts[group]; at < byGroup.starts[group + 1]; at++) {
      for (const slot of first.countedBy(byGroup.members[at])) added.push(slot);
      for (const slot of second.countedBy(byGroup.members[at])) added.push(first.width + slot);
    }
    const key = added.sort((a, b) => a - b).join();
    const kind = kindsByKey.get(key);
    if (kind !== undefined) sizes[kind]++;
    else if (byGroup.starts[group] < byGroup.starts[group + 1]) {
      kindsByKey.set(key, sizes.push(1) - 1);
      for (const slot of added) slots.push(slot);
      starts.push(slots.length);
    }
  }
  return { sizes, starts: Int32Array.from(starts), slots: Int32Array.from(slots) };
}

/** Counts only as far as it can matter to a p-value. */
function disagreeingGroups(pair: readonly [Outcomes, Outcomes], groups: Int32Array): number {
  const found = new Set<number>();
  for (let example = 0; example < groups.length && 2 ** found.size < 4 * MOST_RESAMPLES; example++) {
    const [first, second] = pair.map((outcomes) => JSON.stringify(outcomes.answerOf(example)));
    if (first !== second) found.add(groups[example]);
  }
  return found.size;
}
