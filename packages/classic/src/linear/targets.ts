import { IntList } from "@woodchuck/core";
import { scoreColumns, type Targets } from "./learner";

/** The labels of the examples `rows`. */
export function selectTargets(targets: Targets, rows: Int32Array): Targets {
  const starts = new Int32Array(rows.length + 1);
  const labels = new IntList();
  rows.forEach((row, position) => {
    for (let at = targets.starts[row]; at < targets.starts[row + 1]; at++) labels.push(targets.labels[at]);
    starts[position + 1] = labels.length;
  });
  return { ...targets, starts, labels: labels.view() };
}

export const exampleCount = ({ starts }: Targets) => starts.length - 1;

/** The number of examples with each label. */
export function labelSizes({ labelCount, labels }: Targets): Int32Array {
  const sizes = new Int32Array(labelCount);
  for (const label of labels) sizes[label]++;
  return sizes;
}

/** Fills `signs`, one for each score column, with 1 where the example has that label and −1 elsewhere. */
export function signsOf(targets: Targets, example: number, signs: Int8Array): Int8Array {
  const { starts, labels, labelCount } = targets;
  const first = labelCount - scoreColumns(targets);
  signs.fill(-1);
  for (let at = starts[example]; at < starts[example + 1]; at++)
    if (labels[at] >= first) signs[labels[at] - first] = 1;
  return signs;
}

/** One class for each example to stratify by: its rarest label, or a class of its own if it has none. */
export function strataOf(targets: Targets): Int32Array {
  const { starts, labels, labelCount, multiLabel } = targets;
  if (!multiLabel) return labels;
  const sizes = labelSizes(targets);
  return new Int32Array(exampleCount(targets)).map((_, example) => {
    let rarest = labelCount;
    for (let at = starts[example]; at < starts[example + 1]; at++)
      if (rarest === labelCount || sizes[labels[at]] < sizes[rarest]) rarest = labels[at];
    return rarest;
  });
}
