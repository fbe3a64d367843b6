import { type Arrays, IntList, ModelFileError, savedArray, type SavedModel } from "@woodchuck/core";
import { VarintReader, VarintWriter } from "../features/varints";
import type { WeightLayout } from "./weight-layout";

/** Weights are logarithms, so one step suits them all. It changes a probability by under 0.4%. */
const STEPS_PER_UNIT = 128;

/** A weight for each pair of its layout. */
export interface Weights extends WeightLayout {
  readonly values: Float32Array;
}

/** Adds a feature's weights to the tags' scores, which start at `offset`. */
export function addWeights(
  { rowStarts, tags, values }: Weights,
  feature: number,
  scores: Float32Array,
  offset: number,
): void {
  for (let at = rowStarts[feature], end = rowStarts[feature + 1]; at < end; at++)
    scores[offset + tags[at]] += values[at];
}

/** The weights times `scale`, rounded as the file holds them and without the zeros; and the features that keep any. */
export function compactWeights(
  layout: WeightLayout,
  values: ArrayLike<number>,
  scale: number,
): { weights: Weights; kept: Int32Array } {
  const kept = new IntList();
  const rowStarts = new IntList();
  const tags = new Int32Array(layout.tags.length);
  const rounded = new Float32Array(layout.tags.length);
  let count = 0;
  rowStarts.push(0);
  for (let feature = 0; feature + 1 < layout.rowStarts.length; feature++) {
    for (let at = layout.rowStarts[feature], end = layout.rowStarts[feature + 1]; at < end; at++) {
      const steps = Math.floor(values[at] * scale * STEPS_PER_UNIT + 0.5);
      if (steps === 0) continue;
      tags[count] = layout.tags[at];
      rounded[count++] = steps / STEPS_PER_UNIT;
    }
    if (count === rowStarts.items[kept.length]) continue;
    kept.push(feature);
    rowStarts.push(count);
  }
  const weights = {
    tagCount: layout.tagCount,
    rowStarts: rowStarts.view(),
    tags: tags.slice(0, count),
    values: rounded.slice(0, count),
  };
  return { weights, kept: kept.view() };
}

/** The number of weights; then for each feature, its number of them, and each one's tag and steps. */
export function weightsToArrays({ rowStarts, tags, values }: Weights): Arrays {
  const writer = new VarintWriter();
  writer.write(tags.length);
  for (let feature = 0; feature + 1 < rowStarts.length; feature++) {
    writer.write(rowStarts[feature + 1] - rowStarts[feature]);
    for (let at = rowStarts[feature]; at < rowStarts[feature + 1]; at++) {
      writer.write(tags[at]);
      writer.writeSigned(values[at] * STEPS_PER_UNIT);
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
  const count = reader.read(bytes.length);
  const rowStarts = new Int32Array(featureCount + 1);
  const tags = new Int32Array(count);
  const values = new Float32Array(count);
  let at = 0;
  for (let feature = 0; feature < featureCount; feature++) {
    for (const end = at + reader.read(count - at + 1); at < end; at++) {
      tags[at] = reader.read(tagCount);
      values[at] = reader.readSigned() / STEPS_PER_UNIT;
    }
    rowStarts[feature + 1] = at;
  }
  if (at !== count) throw new ModelFileError("the tagger has more weights than features");
  return { tagCount, rowStarts, tags, values };
}
