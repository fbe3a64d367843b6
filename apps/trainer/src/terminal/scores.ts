import {
  type ClassificationReport,
  type ClassifierEvaluation,
  type Confusion,
  type Controls,
  type Overlap,
  quote,
  quoteList,
} from "@woodchuck/core";
import stringWidth from "string-width";
import { aligned, grouped, percent, printable } from "./output";

const MOST_CLASS_ROWS = 100;
const MOST_MATRIX_LABELS = 16;
const SHORT_LIST = 15;
const WIDEST_LINE = 100;
const NO_ANSWER = "(no answer)";

export const counted = (count: number, noun: string) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Paragraphs with an empty line between them. */
export const paragraphs = (...parts: string[][]) =>
  parts.filter((lines) => lines.length > 0).flatMap((lines, at) => (at > 0 ? ["", ...lines] : lines));

/** The summary comes last, where a long report leaves it in view. */
export function evaluationLines(report: ClassifierEvaluation): string[] {
  return paragraphs(
    classLines(report),
    report.confusion ? confusionLines(report.confusion) : [],
    overlapLines(report.overlap, report.examples),
    summaryLines(report),
  );
}

export function noteUnknownLabels(labels: readonly string[], { onProgress }: Controls): void {
  if (labels.length === 0) return;
  const message = `labels that the model never saw count as mistakes: ${quoteList(labels)}`;
  onProgress?.({ type: "note", message });
}

function classLines(report: ClassificationReport): string[] {
  const { classes } = report;
  const missed = ({ support, recall }: (typeof classes)[number]) => Math.round(support * (1 - recall));
  const abridged = classes.length > MOST_CLASS_ROWS;
  const shown = abridged ? classes.toSorted((a, b) => missed(b) - missed(a)).slice(0, SHORT_LIST) : classes;
  const table = aligned([
    ["label", "precision", "recall", "F1", "examples"],
    ...shown.map(({ label, precision, recall, f1, support }) => [
      label,
      ...[precision, recall, f1].map(percent),
      grouped(support),
    ]),
    [],
    ["macro average", ...[report.macroPrecision, report.macroRecall, report.macroF1].map(percent)],
    ["micro average", ...[report.microPrecision, report.microRecall, report.microF1].map(percent)],
  ]);
  const heading = `the ${SHORT_LIST} most often missed of ${grouped(classes.length)} labels (--json has all):`;
  return abridged ? [heading, ...table] : table;
}

function confusionLines({ rows, columns, matrix, mistakes }: Confusion): string[] {
  if (!matrix || columns.labels.length > MOST_MATRIX_LABELS) {
    if (mistakes.length === 0) return [];
    const cells = mistakes
      .slice(0, SHORT_LIST)
      .map(({ gold, predicted, count }) => [gold, predicted ?? NO_ANSWER, grouped(count)]);
    return ["commonest confusions:", ...aligned([["gold", "predicted", "examples"], ...cells])];
  }
  const table = (heads: readonly string[], nameOf: (label: string, row: number) => string) =>
    aligned([
      ["predicted ↓  gold →", ...heads],
      ...rows.labels.map((label, row) => [
        label === null ? NO_ANSWER : nameOf(label, row),
        ...matrix[row].map(grouped),
      ]),
    ]);
  const named = table(columns.labels, (label) => label);
  if (stringWidth(named[0]) <= WIDEST_LINE) return named;
  const numbers = columns.labels.map((_, column) => `[${column + 1}]`);
  return table(numbers, (label, row) => `${numbers[row]} ${label}`);
}

export function overlapLines(overlap: Overlap | undefined, examples: number): string[] {
  if (!overlap) return [];
  if (overlap.count === 0) return ["no test example stands in the training data"];
  const { count, samples } = overlap;
  return [
    `also in the training data: ${grouped(count)} of ${counted(examples, "test example")}${count > samples.length ? ", such as" : ""}`,
    ...samples.map((text) => `  ${printable(quote(typeof text === "string" ? text : JSON.stringify(text)))}`),
  ];
}

export function baselineLine({ baseline }: ClassificationReport): string {
  const answer = baseline.labels.length > 0 ? printable(quoteList(baseline.labels)) : "nothing";
  return `always answering ${answer} would have accuracy ${percent(baseline.accuracy)}`;
}

function summaryLines(report: ClassifierEvaluation): string[] {
  const { accuracy, accuracyInterval, macroF1, logLoss, multiLabel, coverage, overlap } = report;
  const interval = accuracyInterval.map(percent).join(" to ");
  const loss = logLoss === null ? "" : `, log loss ${logLoss.toFixed(3)}`;
  const lines = [
    `${multiLabel ? "exact-match " : ""}accuracy ${percent(accuracy)} (95% interval ${interval}), macro F1 ${percent(macroF1)}${loss}, on ${counted(report.examples, "example")}`,
  ];
  if (!multiLabel && coverage < 1) {
    lines.push(
      `answered ${percent(coverage)} of them, with precision ${percent(report.answeredPrecision)}; the rest count as mistakes above`,
    );
  }
  if (overlap?.without && overlap.count > 0) {
    lines.push(
      `without the ${grouped(overlap.count)} in the training data: accuracy ${percent(overlap.without.accuracy)}, macro F1 ${percent(overlap.without.macroF1)}`,
    );
  }
  return [...lines, baselineLine(report)];
}
