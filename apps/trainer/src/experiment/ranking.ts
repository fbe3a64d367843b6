import { isDeepStrictEqual } from "node:util";
import { kinds } from "../kinds";
import { grouped } from "../terminal/output";
import type { ModelEntry } from "./experiment";
import type { Row, Table } from "./leaderboard";
import { lookUp } from "./look-up";
import { METRICS, taskOptions } from "./metrics";
import type { Step } from "./plan";
import { RUNS } from "./run-folder";
import { digest, type Metrics, runName } from "./trial";
import { trialOptions } from "./trial-options";

/** How a step ended. */
export interface Result {
  readonly step: Step;
  readonly dev?: Metrics;
  test?: Metrics;
  error?: string;
}

export interface Ranking {
  readonly metric?: string;
  /** Best first, and then those without a score. */
  readonly results: readonly Result[];
  readonly notes: string[];
}

const familyOf = ({ step }: Result) => kinds[step.model.kind].family;

/** Sorts results into those that can be compared, and ranks each group by its dev scores. */
export function rank(results: readonly Result[]): Ranking[] {
  const groups = new Map<string, Result[]>();
  for (const result of results) {
    const { trial, test } = result.step;
    const key = digest([familyOf(result), termsOf(result), trial.score?.hash, test?.hash]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(result);
  }
  const firsts = [...groups.values()].map(([first]) => first);
  return [...groups.values()].map((group) => {
    const ranking = rankGroup(group);
    return { ...ranking, notes: [...apartNotes(group[0], firsts), ...ranking.notes] };
  });
}

/** The settings that must agree for scores to be compared. */
function termsOf({ step: { model, trial } }: Result): Record<string, unknown> {
  const kind = kinds[model.kind];
  const schema = trialOptions(kind);
  const names = [...taskOptions(kind.family), ...(trial.shares ? Object.keys(kind.input.options) : [])];
  const options = names.map((name) => [name, trial.options[name] ?? schema[name]?.fallback] as const);
  return { metric: model.metric, ...Object.fromEntries(options) };
}

/** Says why a model is not in an earlier table that has the same dev data. */
function apartNotes(result: Result, firsts: readonly Result[]): string[] {
  const devOf = ({ step }: Result) => step.model.data.dev?.written;
  const other = firsts.find(
    (first) => familyOf(first) === familyOf(result) && devOf(first) === devOf(result),
  );
  if (!other || devOf(result) === undefined) return [];
  const [ours, theirs] = [result, other].map(termsOf);
  const names = Object.keys(ours).filter((name) => !isDeepStrictEqual(ours[name], theirs[name]));
  return names.length > 0
    ? [
        `${result.step.model.name} is ranked apart from ${other.step.model.name}, as they differ in ${names.join(", ")}`,
      ]
    : [];
}

function rankGroup(results: Result[]): Ranking {
  const family = familyOf(results[0]);
  const scored = results.filter(({ dev }) => dev);
  const notes: string[] = [];
  const varies = (name: string) => scored.some(({ dev }) => dev?.[name] !== scored[0].dev?.[name]);
  const asked = results[0].step.model.metric;
  let metric = asked;
  if (asked && scored.length > 0 && !scored.some(({ dev }) => dev?.[asked] !== undefined)) {
    notes.push(`the dev data gives no ${asked}, so the ranking is by the default`);
    metric = undefined;
  }
  if (metric === "perplexity" && (varies("tokens") || varies("oov"))) {
    notes.push(
      "perplexities over different tokens or vocabularies cannot be compared, so the ranking is by bitsPerByte",
    );
    metric = "bitsPerByte";
  }
  // With several labels an example, accuracy counts only those that have all of them right.
  if (scored.some(({ dev }) => dev?.multiLabel)) metric ??= "macroF1";
  metric ??= defaultMetric(
    results,
    scored.map(({ dev }) => dev),
  );
  if (family === "vectors" && varies("coverage"))
    notes.push("these vectors know different words, and each is scored only on those it knows");
  if (metric === undefined) return { results, notes };

  const sign = METRICS[family][metric] === "max" ? -1 : 1;
  const cost = ({ dev }: Result) => (dev?.[metric] === undefined ? Infinity : sign * dev[metric]);
  // The sort is stable, so of equals the first in the file leads.
  return { metric, results: results.toSorted((a, b) => cost(a) - cost(b) || 0), notes };
}

const defaultMetric = (results: readonly Result[], scores: (Metrics | undefined)[]) =>
  Object.keys(METRICS[familyOf(results[0])]).find((name) =>
    scores.some((metrics) => metrics?.[name] !== undefined),
  );

/** Each model's first result. A swept model without dev data is judged by the winners that it feeds. */
export function winnersOf(rankings: readonly Ranking[]): Map<ModelEntry, Result> {
  const all = rankings.flatMap(({ results }) => results);
  const winners = new Map<ModelEntry, Result>();
  const counts = new Map<ModelEntry, number>();
  for (const { step } of all) counts.set(step.model, (counts.get(step.model) ?? 0) + 1);
  for (const result of all) {
    const { model } = result.step;
    if (!result.error && !winners.has(model) && (result.dev || counts.get(model) === 1))
      winners.set(model, result);
  }
  const resultOf = new Map(all.map((result) => [result.step, result]));
  // The loop also reaches the winners that it adds.
  for (const { step } of winners.values())
    for (const need of step.needs)
      if (!winners.has(need.model)) winners.set(need.model, lookUp(resultOf, need));
  return winners;
}

export function tableOf(
  { metric: ranked, results, notes }: Ranking,
  winners: Map<ModelEntry, Result>,
): Table {
  const { data } = results[0].step.model;
  const metric =
    ranked ??
    defaultMetric(
      results,
      results.map(({ test }) => test),
    );
  const rows = results.map((result, at): Row => {
    const { model, settings, trial } = result.step;
    return {
      rank: ranked !== undefined && result.dev?.[ranked] !== undefined ? at + 1 : null,
      model: model.name,
      kind: model.kind,
      settings,
      best: winners.get(model) === result,
      dev: result.dev ?? null,
      test: result.test ?? null,
      run: `${RUNS}/${runName(trial)}`,
      error: result.error ?? null,
    };
  });
  const tuned = results.some(({ step: { trial }, dev }) => dev && trial.tune?.hash === trial.score?.hash);
  const caution = `training also tuned on the dev data, so dev scores flatter the models${data.test ? "" : '; add "test" data for a fair figure'}`;
  const unranked = !data.dev && rows.filter(({ test }) => test).length > 1;
  const advice =
    'these are not ranked; choose among them on "dev" data, since choosing by test scores flatters the winner';
  return {
    metric: metric ?? null,
    goal: metric === undefined ? null : METRICS[familyOf(results[0])][metric],
    dev: data.dev?.written ?? null,
    test: data.test?.written ?? null,
    rows,
    notes: [...notes, ...overlapNotes(rows), ...(tuned ? [caution] : []), ...(unranked ? [advice] : [])],
  };
}

const overlapNotes = (rows: readonly Row[]) =>
  (["dev", "test"] as const).flatMap((role) => {
    const metrics = rows.find((row) => row[role]?.alsoInTraining)?.[role];
    return metrics
      ? `the training data also has ${grouped(metrics.alsoInTraining)} of the ${grouped(metrics.examples)} ${role} examples, which flatters the ${role} scores`
      : [];
  });
