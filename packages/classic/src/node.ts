export { loadClassifier, loadWordVectors } from "./node/load";
export { readVectorTest, type VectorTest } from "./node/vector-tests";
