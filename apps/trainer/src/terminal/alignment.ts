import type { AlignmentStep, Sequence } from "@woodchuck/text";
import { aligned } from "./output";

const GAP = "*";
const EMPTY_PREFIX = "#";

/** A space would vanish between columns, and a mark would join the one before it. */
const visible = (item: string) => (item === " " ? "␣" : item.replace(/^\p{M}/u, "◌$&"));

function shown(sequence: Sequence<string>, start: number, end: number): string {
  const slice = sequence.slice(start, end);
  return start === end ? GAP : Array.from(slice, visible).join(typeof slice === "string" ? "" : " ");
}

/** The two sequences one above the other, over the first letter of each edit. */
export const alignmentLines = (
  source: Sequence<string>,
  target: Sequence<string>,
  steps: readonly AlignmentStep[],
) =>
  aligned([
    steps.map((step) => shown(source, step.sourceStart, step.sourceEnd)),
    steps.map((step) => shown(target, step.targetStart, step.targetEnd)),
    steps.map(({ operation }) => (operation === "match" ? "" : operation[0])),
  ]);

/** The source runs down the table, and the target across it. */
export function tableLines(source: Sequence<string>, target: Sequence<string>, table: number[][]): string[] {
  const labels = (sequence: Sequence<string>) => [EMPTY_PREFIX, ...Array.from(sequence, visible)];
  const rows = labels(source).map((label, row) => [label, ...table[row].map(String)]);
  return aligned([["", ...labels(target)], ...rows]);
}
