// The kernels of `TensorOps`. A matrix is rows that lie a pitch apart, padded with zeros to whole vectors.
// A kernel that starts with `first` and `end` does that range of its work, so threads can share it.
export { multiLabelCrossEntropy, sigmoidCrossEntropy, softmaxCrossEntropy } from "./cross-entropy";
export {
  activate,
  activateGradient,
  add,
  addColumnSums,
  clear,
  dropout,
  reshape,
  scale,
  squaredLengths,
  sumDoubles,
} from "./elementwise";
export { optimizerStep } from "./optimizer";
export { prefetched } from "./prefetch";
export { packRight, product, useScratch } from "./product";
export { recurrentBackward, recurrentForward } from "./recurrent";
export { softmaxRows } from "./softmax";
export { sparseProduct, sparseProductGradient } from "./sparse-product";
