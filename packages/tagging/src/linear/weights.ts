import {
  type Arrays,
  IntList,
  ModelFileError,
  packNumbers,
  type SavedModel,
  unpackNumbers,
} from "@woodchuck/core";
import type { WeightLayout } from "./weight-layout";

/** Weights are logarithms, so one step suits them all. Rounding to it changes a probability by under 0.4%. */
export const STEP = 1 / 128;
/** Weights, and their sums for one word, are held within this many steps. */
const MAX_STEPS = 2 ** 15 - 1;

/** Feature `f` has the `entries` from `rowStarts[f]` up to `rowStarts[f + 1]`. */
export interface Weights {
  readonly tagCount: number;
  readonly rowStarts: Int32Array;
  /** Each is a weight in steps, above the 16 bits of its tag. */
  readonly entries: Int32Array;
}

export const tagOf = (entry: number) => entry & 0xffff;
export const stepsOf = (entry: number) => entry >> 16;
export const clampSteps = (steps: number) =>
  steps > MAX_STEPS ? MAX_STEPS : steps < ~MAX_STEPS ? ~MAX_STEPS : steps;

/** The weights times `scale`, in steps and without the zeros; and the features that keep any. */
export function compactWeights(
  layout: WeightLayout,
  values: ArrayLike<number>,
  scale: number,
): { weights: Weights; kept: Int32Array } {
  const kept = new IntList();
  const rowStarts = new IntList();
  const entries = new IntList();
  rowStarts.push(0);
  for (let feature = 0; feature + 1 < layout.rowStarts.length; feature++) {
    for (let at = layout.rowStarts[feature], end = layout.rowStarts[feature + 1]; at < end; at++) {
      const steps = clampSteps(Math.floor((values[at] * scale) / STEP + 0.5));
      if (steps !== 0) entries.push((steps << 16) | layout.tags[at]);
    }
    if (entries.length === rowStarts.items[kept.length]) continue;
    kept.push(feature);
    rowStarts.push(entries.length);
  }
  const weights = { tagCount: layout.tagCount, rowStarts: rowStarts.view(), entries: entries.view().slice() };
  return { weights, kept: kept.view() };
}

const bitsFor = (tagCount: number) => 32 - Math.clz32(tagCount - 1);

/** Each feature's number of weights; and each weight's steps, with the sign as their lowest bit, above its tag. */
export function weightsToArrays({ tagCount, rowStarts, entries }: Weights): Arrays {
  const tagBits = bitsFor(tagCount);
  const counts = new Int32Array(rowStarts.length - 1);
  for (let row = 0; row < counts.length; row++) counts[row] = rowStarts[row + 1] - rowStarts[row];
  const codes = new Int32Array(entries.length);
  for (let at = 0; at < codes.length; at++) {
    const steps = stepsOf(entries[at]);
    codes[at] = (((steps << 1) ^ (steps >> 31)) << tagBits) | tagOf(entries[at]);
  }
  return { "weights.counts": packNumbers(counts), weights: packNumbers(codes) };
}

export function weightsFromSaved(
  { arrays }: Pick<SavedModel, "arrays">,
  featureCount: number,
  tagCount: number,
): Weights {
  const counts = unpackNumbers(arrays, "weights.counts");
  const entries = unpackNumbers(arrays, "weights");
  const rowStarts = new Int32Array(counts.length + 1);
  let total = 0;
  for (let row = 0; row < counts.length; row++) rowStarts[row + 1] = total += counts[row];
  if (counts.length !== featureCount || total !== entries.length || !decodeEntries(entries, tagCount))
    throw new ModelFileError("the tagger's weights are damaged");
  return { tagCount, rowStarts, entries };
}

/** Turns the file's codes into entries, in place, unless one has no such tag. */
function decodeEntries(codes: Int32Array, tagCount: number): boolean {
  const tagBits = bitsFor(tagCount);
  for (let at = 0; at < codes.length; at++) {
    const tag = codes[at] & ((1 << tagBits) - 1);
    const signed = codes[at] >> tagBits;
    if (tag >= tagCount) return false;
    codes[at] = (((signed >> 1) ^ -(signed & 1)) << 16) | tag;
  }
  return true;
}
