// The kernels of `TensorOps`. A matrix is rows of `rowBytes` each, padded with zeros to whole vectors.
export { multiLabelCrossEntropy, sigmoidCrossEntropy, softmaxCrossEntropy } from "./cross-entropy";
export { configureOptimizer, optimizerStep } from "./optimizer";
export { prefetched } from "./prefetch";
export { sparseProduct, sparseProductGradient } from "./sparse-product";
