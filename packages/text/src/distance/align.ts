import { bandedTable } from "./banded-table";
import { traceLevenshtein } from "./levenshtein";
import { type OnMove, OPERATIONS } from "./moves";
import { type CostOptions, costOptions, isLevenshtein, resolveCosts } from "./options";
import { type Sequence, SymbolPair } from "./symbols";

/** One edit: it turns a slice of the source into a slice of the target. Offsets are as `slice` takes them. */
export interface AlignmentStep {
  /** A `transpose` swaps the ends of its slice; with `damerau`, it also replaces what lies between them. */
  readonly operation: (typeof OPERATIONS)[number];
  readonly sourceStart: number;
  readonly sourceEnd: number;
  readonly targetStart: number;
  readonly targetEnd: number;
}

export interface Alignment {
  readonly distance: number;
  /** In order, covering both sequences. */
  readonly steps: readonly AlignmentStep[];
}

const pair = /* @__PURE__ */ new SymbolPair();

/** A cheapest way to turn `source` into `target`. */
export function align<Item = string>(
  source: Sequence<Item>,
  target: Sequence<Item>,
  options: CostOptions<Item> = {},
): Alignment {
  const costs = resolveCosts(costOptions, options);
  const table = isLevenshtein(costs) ? undefined : bandedTable(source, target, costs, "alignment");
  pair.load(source, target);
  const sourceOffset = offsetsIn(source, pair.source.length);
  const targetOffset = offsetsIn(target, pair.target.length);
  const steps: AlignmentStep[] = [];
  let sourceEnd = source.length;
  let targetEnd = target.length;
  const addStep: OnMove = (move, row, column) => {
    const sourceStart = sourceOffset(row);
    const targetStart = targetOffset(column);
    steps.push({ operation: OPERATIONS[move], sourceStart, sourceEnd, targetStart, targetEnd });
    sourceEnd = sourceStart;
    targetEnd = targetStart;
  };
  table?.trace(addStep);
  const distance = table ? table.distance : traceLevenshtein(source, target, addStep);
  return { distance, steps: steps.reverse() };
}

/** Maps a count of items to an offset. They differ in a string with surrogate pairs. */
function offsetsIn(sequence: Sequence, items: number): (count: number) => number {
  if (typeof sequence !== "string" || items === sequence.length) return (count) => count;
  const offsets = [0];
  for (const character of sequence) offsets.push(offsets[offsets.length - 1] + character.length);
  return (count) => offsets[count];
}
