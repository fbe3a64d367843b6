import { OptionError } from "@woodchuck/core";
import { widestBand } from "./limits";
import { myersDistance } from "./myers";
import type { Costs } from "./options";
import { itemsOf, type Sequence, type SymbolPair } from "./symbols";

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

/** How many diagonals a cheapest path can stray from those that lie between the table's corners. */
export function slackOf<Item>(pair: SymbolPair, costs: Costs<Item>): number {
  const { insertionCost, deletionCost, substitutionCost, maxDistance = Infinity } = costs;
  const detourCost = insertionCost + deletionCost;
  if (costs.functions || detourCost === 0) return Infinity;
  const rows = pair.source.length;
  const columns = pair.target.length;
  const gapCost = columns > rows ? (columns - rows) * insertionCost : (rows - columns) * deletionCost;
  // The quick Levenshtein distance bounds this one: beyond the edits that make up the difference in
  // length, each is a substitution or half a detour.
  const otherEdits = myersDistance(pair, widestBand(rows, columns)) - Math.abs(columns - rows);
  const dearestEdit = Math.max(Math.min(substitutionCost, detourCost), detourCost / 2);
  const spare = Math.min(maxDistance - gapCost, otherEdits * dearestEdit);
  return Math.max(0, Math.ceil(spare / detourCost));
}

/** Drops the noise of adding decimal fractions, so that 0.1 + 0.2 is 0.3. */
export const tidy = (cost: number) => (Number.isInteger(cost) ? cost : Number(cost.toPrecision(12)));
