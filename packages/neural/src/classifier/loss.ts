import type { LinearTask } from "@woodchuck/classic";
import type { Matrix, TensorOps } from "../ops/tensor-ops";
import type { Batch } from "./batches";

/** Adds a batch's loss to `total`, and returns the gradient of its logits. */
export type ClassLoss = (logits: Matrix, batch: Batch, total: Matrix) => Matrix;

export function classLoss(ops: TensorOps, { targets, labelWeights }: LinearTask): ClassLoss {
  const weights = ops.parameter(1, targets.labelCount, labelWeights);
  return (logits, batch, total) =>
    targets.multiLabel
      ? ops.multiLabelCrossEntropy(logits, batch, weights, total)
      : ops.crossEntropy(logits, batch.labels, weights, total);
}

/** Independent labels start at their log-odds. From zero, the first features seen would learn that all are rare. */
export function initialBias({
  targets,
  labelWeights,
  matrix: { rowCount },
}: LinearTask): Float32Array | undefined {
  if (!targets.multiLabel) return undefined;
  const counts = new Int32Array(targets.labelCount);
  for (const label of targets.labels.subarray(0, targets.starts[rowCount])) counts[label]++;
  return labelWeights.map((weight, label) =>
    Math.log((weight * counts[label] + 0.5) / (rowCount - counts[label] + 0.5)),
  );
}
