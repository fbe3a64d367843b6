import { isGiven, labelOf, type Outcomes } from "./outcomes";

const MOST_MATRIX_LABELS = 200;

export interface ConfusionCell {
  readonly gold: string;
  /** `null` where the classifier abstained. */
  readonly predicted: string | null;
  readonly count: number;
}

export interface Confusion {
  /** A last label of `null` stands for abstaining. */
  readonly rows: { readonly axis: "predicted"; readonly labels: readonly (string | null)[] };
  readonly columns: { readonly axis: "gold"; readonly labels: readonly string[] };
  /** `matrix[row][column]`. It is left out past 200 labels, as it grows with their square. */
  readonly matrix?: readonly (readonly number[])[];
  /** Every cell off the diagonal that is not zero, largest first. */
  readonly mistakes: readonly ConfusionCell[];
}

/** The confusion matrix of outcomes with one true label each. */
export function confusionOf(outcomes: Outcomes): Confusion {
  const labels = [...outcomes.labels].sort();
  const width = labels.length;
  const ranks = new Int32Array(width);
  labels.forEach((label, rank) => (ranks[outcomes.idOf(label)] = rank));

  const cells = new Map<number, number>();
  let height = width;
  for (let example = 0; example < outcomes.size; example++) {
    const events = outcomes.eventsOf(example);
    const answer = events.find(isGiven);
    if (answer === undefined) height = width + 1;
    const cell = width * (answer === undefined ? width : ranks[labelOf(answer)]) + ranks[labelOf(events[0])];
    cells.set(cell, (cells.get(cell) ?? 0) + 1);
  }

  const rowLabels = [...labels, null].slice(0, height);
  const rowOf = (_: unknown, row: number) => labels.map((_, column) => cells.get(width * row + column) ?? 0);
  const mistakes = [...cells]
    .sort(([a, countA], [b, countB]) => countB - countA || a - b)
    .map(([cell, count]) => ({
      gold: labels[cell % width],
      predicted: rowLabels[Math.floor(cell / width)],
      count,
    }))
    .filter(({ gold, predicted }) => gold !== predicted);
  return {
    rows: { axis: "predicted", labels: rowLabels },
    columns: { axis: "gold", labels },
    matrix: width <= MOST_MATRIX_LABELS ? rowLabels.map(rowOf) : undefined,
    mistakes,
  };
}
