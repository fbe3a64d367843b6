export { loadClassifier, loadWordVectors } from "./node/load";
export { readVectorTest, type VectorTest } from "./node/vector-tests";
export { loadSpeller, type Misspellings, readMisspellings } from "./node/misspellings";
export { isArpaFile, loadLanguageModel } from "./language/node/load";
export { contextReaderOptions, readForContext } from "./vectors/cooccurrence/node/read";
