import { type Arrays, IntList, ModelFileError, savedArray, type SavedModel } from "@woodchuck/core";
import { VarintReader, VarintWriter } from "../features/varints";
import type { WeightLayout } from "./weight-layout";

/** Weights are logarithms, so one step suits them all. Rounding to it changes a probability by under 0.4%. */
export const STEP = 1 / 128;
/** Weights, and their sums for one word, are held within this many steps. */
export const MAX_STEPS = 2 ** 15 - 1;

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
  steps > MAX_STEPS ? MAX_STEPS : steps < -MAX_STEPS ? -MAX_STEPS : steps;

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

/** The number of weights; then for each feature, its number of them, and each one's tag and steps. */
export function weightsToArrays({ rowStarts, entries }: Weights): Arrays {
  const writer = new VarintWriter();
  writer.write(entries.length);
  for (let feature = 0; feature + 1 < rowStarts.length; feature++) {
    writer.write(rowStarts[feature + 1] - rowStarts[feature]);
    for (let at = rowStarts[feature]; at < rowStarts[feature + 1]; at++) {
      writer.write(tagOf(entries[at]));
      writer.writeSigned(stepsOf(entries[at]));
    }
  }
  return { weights: writer.finish() };
}

export function weightsFromSaved(
  saved: Pick<SavedModel, "arrays">,
  featureCount: number,
  tagCount: number,
): Weights {
  const bytes = savedArray(saved, "weights", Uint8Array);
  const reader = new VarintReader(bytes);
  const entries = new Int32Array(reader.read(bytes.length));
  const rowStarts = new Int32Array(featureCount + 1);
  let at = 0;
  for (let feature = 0; feature < featureCount; feature++) {
    for (const end = at + reader.read(entries.length - at + 1); at < end; at++)
      entries[at] = reader.read(tagCount) | (reader.readSigned() << 16);
    rowStarts[feature + 1] = at;
  }
  if (at !== entries.length) throw new ModelFileError("the tagger has more weights than features");
  return { tagCount, rowStarts, entries };
}
