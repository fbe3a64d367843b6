import { type Given, option, resolveOptions, topIndices } from "@woodchuck/core";
import { Weighting } from "../weighting/weighting";
import { LinearClassifier } from "./linear-classifier";
import { factorBits, type Part } from "./parts";
import { quantized } from "./weight-codec";

export const compressOptions = {
  maxFeatures: option.integer(undefined, "keep only this many of the features that matter most", { min: 1 }),
  maxWeights: option.integer(undefined, "keep only this many of the largest weights", { min: 1 }),
  quantize: option.flag(true, "store each weight in 8 bits"),
};

/** A smaller copy of a classifier, for the web. Pruning costs some accuracy, so evaluate the copy. */
export function compressClassifier(
  model: LinearClassifier,
  options: Given<typeof compressOptions> = {},
): LinearClassifier {
  const settings = resolveOptions(compressOptions, options);
  const { maxFeatures = Infinity, maxWeights, quantize } = settings;
  let parts = model.parts;
  if (maxWeights !== undefined) parts = withLargestWeights(parts, maxWeights);
  const keep = new Uint8Array(model.featureCount);
  for (const feature of topIndices(importances(parts, keep.length), maxFeatures, 0)) keep[feature] = 1;
  const pruned = maxFeatures < model.featureCount || maxWeights !== undefined;
  const { featurizer, parts: kept } = pruned ? selectFeatures({ ...model, parts }, keep) : model;
  return new LinearClassifier({
    ...model,
    featurizer,
    parts: quantize ? kept.map((part) => quantizedPart(part, featurizer.blocks)) : kept,
    bits: quantize ? 8 : model.bits,
    provenance: { ...model.provenance, training: { ...model.provenance.training, compressed: settings } },
  });
}

type Features = Pick<LinearClassifier, "featurizer" | "parts">;

/** The features that `keep` marks, with their rows of each part. */
function selectFeatures(model: Features, keep: Uint8Array): Features {
  const { featurizer, oldIds } = model.featurizer.select(keep);
  const rowsOf = (table: Float32Array, width: number) => {
    const rows = new Float32Array(oldIds.length * width);
    for (let feature = 0, to = 0; feature < oldIds.length; feature++)
      for (let from = oldIds[feature] * width, end = from + width; from < end;) rows[to++] = table[from++];
    return rows;
  };
  const parts = model.parts.map(
    ({ weighting: { scheme, factors, centres, lengths }, weights, bias, base, head }) => ({
      weighting: new Weighting(featurizer.blocks, {
        scheme,
        lengths,
        factors: factors && rowsOf(factors, 1),
        centres: centres && rowsOf(centres, 1),
      }),
      weights: rowsOf(weights, bias.length),
      bias,
      base,
      head,
    }),
  );
  return { featurizer, parts };
}

/** How far each feature sets the labels' scores apart, or −1 if it has no weights. */
function importances(parts: readonly Part[], featureCount: number): Float64Array {
  const all = new Float64Array(featureCount).fill(-1);
  for (const { weights, bias, head } of parts) {
    const columns = bias.length;
    const squares = new Float64Array(featureCount).map((_, feature) => {
      let sum = 0;
      for (let at = feature * columns; at < (feature + 1) * columns; at++) sum += weights[at] ** 2;
      return columns === 2 && !head ? (weights[2 * feature] - weights[2 * feature + 1]) ** 2 : sum;
    });
    // Parts weigh rows on different scales, so each shares out the same total.
    const total = squares.reduce((sum, square) => sum + square, 0);
    squares.forEach((square, feature) => {
      if (square > 0) all[feature] = Math.max(0, all[feature]) + square / total;
    });
  }
  return all;
}

function withLargestWeights(parts: readonly Part[], count: number): Part[] {
  return parts.map((part) => {
    const sizes = part.weights
      .filter((weight) => weight !== 0)
      .map(Math.abs)
      .sort();
    const cutOff = sizes[sizes.length - 1 - Math.ceil(count / parts.length)] ?? 0;
    return { ...part, weights: part.weights.map((weight) => (Math.abs(weight) > cutOff ? weight : 0)) };
  });
}

function quantizedPart(part: Part, blocks: Features["featurizer"]["blocks"]): Part {
  const { factors } = part.weighting;
  const exact = factorBits(blocks, 8) === 32;
  const weighting = new Weighting(blocks, {
    ...part.weighting,
    factors: factors && (exact ? factors : quantized(factors)),
  });
  return { ...part, weighting, weights: quantized(part.weights) };
}
