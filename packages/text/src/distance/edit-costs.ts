import { OptionError } from "@woodchuck/core";
import type { Costs } from "./options";
import { itemsOf, type Sequence } from "./symbols";

/** The costs of edits by place in two sequences. */
export interface EditCosts {
  readonly deletion: (row: number) => number;
  readonly insertion: (column: number) => number;
  readonly substitution: (row: number, column: number) => number;
}

function checked(name: string, cost: number): number {
  if (Number.isFinite(cost) && cost >= 0) return cost;
  throw new OptionError(`\`${name}\` must return a finite number of at least 0, not ${String(cost)}`);
}

/** Costs by place, or `undefined` if they are the same everywhere. */
export function varyingCosts<Item>(
  source: Sequence<Item>,
  target: Sequence<Item>,
  costs: Costs<Item>,
): EditCosts | undefined {
  if (!costs.functions) return undefined;
  const { deletionCost, insertionCost, substitutionCost } = costs.functions;
  const from = itemsOf(source);
  const to = itemsOf(target);
  const deletions = from.map((item) =>
    deletionCost ? checked("deletionCost", deletionCost(item)) : costs.deletionCost,
  );
  const insertions = to.map((item) =>
    insertionCost ? checked("insertionCost", insertionCost(item)) : costs.insertionCost,
  );
  return {
    deletion: (row) => deletions[row],
    insertion: (column) => insertions[column],
    substitution: substitutionCost
      ? (row, column) => checked("substitutionCost", substitutionCost(from[row], to[column]))
      : () => costs.substitutionCost,
  };
}

/** Drops the noise of adding decimal fractions, so that 0.1 + 0.2 is 0.3. */
export const tidy = (cost: number) => (Number.isInteger(cost) ? cost : Number(cost.toPrecision(12)));
