export { type FflmOptions, fflmOptions, trainFflm } from "../fflm/train";
export { type RnnlmOptions, rnnlmOptions } from "../rnnlm/options";
export { trainRnnlm } from "../rnnlm/train";
export { neuralLanguageLoaders } from "./loaders";
export { NeuralLanguageModel, type NeuralState } from "./model";
