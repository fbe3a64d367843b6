import { resolveOptions } from "@woodchuck/core";
import { MAX_PARALLEL_CELLS, tooLarge, widestBand } from "./band";
import type { OnMove } from "./moves";
import { myersWorkspace } from "./myers";
import { distanceOptions } from "./options";
import { MAX_SHORT_LENGTH, shortDistance } from "./short-distance";
import type { Sequence } from "./symbols";
import { PlainComparison } from "./wagner-fischer";

/** Two sequences, ready to be compared at unit costs. */
export interface Comparison {
  readonly rows: number;
  readonly columns: number;
  /** The distance if it is within `limit`, or else some larger number. */
  distanceWithin(limit: number): number;
  traceBack(distance: number, onMove: OnMove): void;
}

const FIRST_BAND = 64;

const compare = (source: Sequence, target: Sequence): Comparison =>
  myersWorkspace()?.load(source, target) ?? new PlainComparison(source, target);

/**
 * The fewest insertions, deletions and substitutions that turn `source` into `target`, or `Infinity` if
 * that is more than `maxDistance`.
 */
export function levenshtein(source: Sequence, target: Sequence, maxDistance = Infinity): number {
  if (typeof maxDistance !== "number" || !(maxDistance >= 0))
    resolveOptions(distanceOptions, { maxDistance });
  if (typeof source === "string" && typeof target === "string") {
    const shorter = source.length <= target.length ? source : target;
    const longer = source.length <= target.length ? target : source;
    // A code point takes at most two units, so a far longer string need not be read.
    if (longer.length > 2 * (shorter.length + maxDistance)) return Infinity;
    const distance =
      longer.length <= MAX_SHORT_LENGTH
        ? shortDistance(shorter, longer)
        : myersWorkspace()?.singleStripDistance(shorter, longer);
    if (distance !== undefined) return distance <= maxDistance ? distance : Infinity;
  }
  return search(compare(source, target), maxDistance);
}

/** Reports a cheapest alignment at unit costs, and returns its cost. */
export function traceLevenshtein(source: Sequence, target: Sequence, onMove: OnMove): number {
  const comparison = compare(source, target);
  const { rows, columns } = comparison;
  const distance = search(comparison, widestBand(rows, columns, MAX_PARALLEL_CELLS));
  if (distance === Infinity) throw tooLarge(rows, columns);
  comparison.traceBack(distance, onMove);
  return distance;
}

/** Similar sequences need only a narrow band, so narrow ones are tried first. */
function search(comparison: Comparison, maxDistance: number): number {
  const { rows, columns } = comparison;
  const gap = Math.abs(columns - rows);
  if (gap > maxDistance) return Infinity;
  const bound = Math.min(maxDistance, Math.max(rows, columns)) | 0;
  for (let limit = gap + FIRST_BAND; 4 * limit <= bound; limit *= 2) {
    const distance = comparison.distanceWithin(limit);
    if (distance <= limit) return distance;
  }
  const distance = comparison.distanceWithin(bound);
  return distance <= bound ? distance : Infinity;
}
