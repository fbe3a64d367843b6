export { loadClassifier, loadWordVectors } from "./node/load";
export { readVectorTest, type VectorTest } from "./node/vector-tests";
export { isArpaFile, loadLanguageModel } from "./language/node/load";
