import { LimitError } from "@woodchuck/core";
import { bandedTable } from "./banded-table";
import { tidy } from "./edit-costs";
import { levenshtein } from "./levenshtein";
import {
  type CostOptions,
  costOptions,
  type DistanceOptions,
  distanceOptions,
  isLevenshtein,
  resolveCosts,
} from "./options";
import { type Sequence, SymbolPair } from "./symbols";
import { EditTable } from "./wagner-fischer";

const MAX_LISTED_CELLS = 2 ** 22;

/** The least cost of edits that turn `source` into `target`, or `Infinity` if that is over `maxDistance`. */
export function editDistance<Item = string>(
  source: Sequence<Item>,
  target: Sequence<Item>,
  options?: DistanceOptions<Item>,
): number {
  if (!options) return levenshtein(source, target);
  const costs = resolveCosts(distanceOptions, options);
  const { maxDistance = Infinity } = costs;
  if (isLevenshtein(costs)) return levenshtein(source, target, maxDistance);
  const { distance } = bandedTable(source, target, costs, "distance");
  return distance <= maxDistance ? distance : Infinity;
}

/** The distance from the first i items of `source` to the first j of `target`, at `[i][j]`. */
export function distanceTable<Item = string>(
  source: Sequence<Item>,
  target: Sequence<Item>,
  options: CostOptions<Item> = {},
): number[][] {
  const pair = new SymbolPair().load(source, target);
  const rows = pair.source.length + 1;
  const columns = pair.target.length + 1;
  if (rows * columns > MAX_LISTED_CELLS) {
    throw new LimitError(`a table of ${rows} × ${columns} cells is over the limit of ${MAX_LISTED_CELLS}`);
  }
  const table = new EditTable(source, target, resolveCosts(costOptions, options), Infinity, "table");
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => tidy(table.at(row, column))),
  );
}
