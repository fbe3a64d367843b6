import type { Comparison, Metric, Standing } from "@woodchuck/core";
import { aligned, grouped, percent, printable } from "./output";
import { baselineLine, counted, evaluationLines, overlapLines, paragraphs } from "./scores";

const NAMES: Record<Metric, string> = { accuracy: "accuracy", macroF1: "macro F1", microF1: "micro F1" };

/** A ranking with a verdict on each gap, or the full report of a lone classifier. */
export function comparisonLines({ metric, standings }: Comparison): string[] {
  const [best, ...others] = standings;
  const folded = best.folds.length > 1;
  // Folds that share no text are the rule, and not worth a line.
  const overlap = folded && best.overlap?.count === 0 ? undefined : best.overlap;
  if (others.length === 0)
    return paragraphs(evaluationLines({ ...best, overlap }), folded ? foldLines(best) : []);

  const setting = folded ? `${best.folds.length}-fold cross-validation on` : "tested on";
  return paragraphs(
    overlapLines(overlap, best.examples),
    [`${setting} ${counted(best.examples, "example")}; ${baselineLine(best)}`],
    ranking(standings, metric),
    others.map((other) => printable(verdict(best, other, metric))),
  );
}

function foldLines({ folds, mean, minimum, maximum }: Standing): string[] {
  const rows = Object.entries({ mean, minimum, maximum }).map(([name, scores]) => [
    name,
    ...[scores.accuracy, scores.macroF1, scores.microF1].map(percent),
    scores.logLoss?.toFixed(3) ?? "",
  ]);
  return aligned([[`over ${folds.length} folds`, ...Object.values(NAMES), "log loss"], ...rows]);
}

type Column = [heading: string, cell: (standing: Standing) => string, shown?: boolean];

function ranking(standings: readonly Standing[], metric: Metric): string[] {
  const [{ folds, multiLabel, overlap }] = standings;
  const folded = folds.length > 1;
  const abstains = !multiLabel && standings.some(({ coverage }) => coverage < 1);
  const score = (name: Metric): Column => [NAMES[name], (standing) => percent(standing[name])];
  const otherMetrics: Metric[] = multiLabel ? ["macroF1", "microF1", "accuracy"] : ["accuracy", "macroF1"];
  const columns: Column[] = [
    ["model", ({ name }) => name],
    score(metric),
    ["fold mean", ({ mean }) => percent(mean[metric]), folded],
    ["min", ({ minimum }) => percent(minimum[metric]), folded],
    ["max", ({ maximum }) => percent(maximum[metric]), folded],
    [
      `without the ${grouped(overlap?.count ?? 0)}`,
      (standing) => percent(standing.overlap?.without?.[metric] ?? 0),
      Boolean(overlap?.count && overlap.without),
    ],
    ...otherMetrics.filter((name) => name !== metric).map(score),
    ["log loss", ({ logLoss }) => logLoss?.toFixed(3) ?? ""],
    ["answered", ({ coverage }) => percent(coverage), abstains],
    ["precision", ({ answeredPrecision }) => percent(answeredPrecision), abstains],
    [
      "training",
      ({ seconds }) => `${seconds.toFixed(1)} s`,
      standings.some(({ seconds }) => seconds >= 0.05),
    ],
  ];
  const shown = columns.filter(([, , wanted = true]) => wanted);
  return aligned([
    shown.map(([heading]) => heading),
    ...standings.map((standing) => shown.map(([, cell]) => cell(standing))),
  ]);
}

const points = (share: number) => (100 * share).toFixed(Math.abs(share) < 0.001 && share !== 0 ? 2 : 1);

export function verdict(best: Standing, { name, behindBest }: Standing, metric: Metric): string {
  if (!behindBest?.difference) return `${best.name} and ${name} have the same ${NAMES[metric]}`;
  const { difference, interval, pValue, significant } = behindBest;
  const p = pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(3)}`;
  const judgement = significant ? "which is unlikely to be chance" : "which could be chance";
  return `${best.name} leads ${name} by ${points(difference)} points, ${judgement} (${p}; 95% interval ${interval.map(points).join(" to ")})`;
}
