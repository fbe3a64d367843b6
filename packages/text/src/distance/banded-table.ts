import { MAX_CELLS, widestBand } from "./band";
import { levenshtein } from "./levenshtein";
import type { Costs } from "./options";
import { type Sequence, SymbolPair } from "./symbols";
import { EditTable, type Purpose } from "./wagner-fischer";

const pair = /* @__PURE__ */ new SymbolPair();

/** Fills only the band of the table in which a cheapest path can lie. */
export function bandedTable<Item>(
  source: Sequence<Item>,
  target: Sequence<Item>,
  costs: Costs<Item>,
  purpose: Purpose,
): EditTable<Item> {
  return new EditTable(source, target, costs, slackOf(source, target, costs), purpose);
}

/** How many diagonals a cheapest path can stray from those that lie between the table's corners. */
function slackOf<Item>(source: Sequence<Item>, target: Sequence<Item>, costs: Costs<Item>): number {
  const { insertionCost, deletionCost, substitutionCost, maxDistance = Infinity } = costs;
  const detourCost = insertionCost + deletionCost;
  if (costs.functions || detourCost === 0) return Infinity;
  pair.load(source, target);
  const rows = pair.source.length;
  const columns = pair.target.length;
  const gapCost = columns > rows ? (columns - rows) * insertionCost : (rows - columns) * deletionCost;
  // The quick Levenshtein distance bounds this one: beyond the edits that make up the difference in
  // length, each is a substitution or half a detour.
  const otherEdits =
    levenshtein(source, target, widestBand(rows, columns, MAX_CELLS)) - Math.abs(columns - rows);
  const dearestEdit = Math.max(Math.min(substitutionCost, detourCost), detourCost / 2);
  const spare = Math.min(maxDistance - gapCost, otherEdits * dearestEdit);
  return Math.max(0, Math.ceil(spare / detourCost));
}
