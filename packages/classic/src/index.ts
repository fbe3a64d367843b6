export type { FeatureBlock } from "./features/block";
export { FeatureLearner } from "./features/learning/feature-learner";
export { Featurizer } from "./features/featurizer";
export {
  type LabelledMatrix,
  learnTrainingData,
  type TrainingData,
  transformDevData,
} from "./features/labelled-data";
export { describeFeatureSettings, type FeatureFunction, featureOptions, type FeatureSettings, type Lexicon } from "./features/options";
export { LinearClassifier, type LinearParameters, scoreColumns } from "./linear/linear-classifier";
export { classifierLoaders, decodeClassifier, decodeWordVectors, vectorLoaders } from "./loaders";
export { type Analogy, type AnalogyScores, evaluateAnalogies } from "./vectors/analogy-evaluation";
export { DenseWordVectors } from "./vectors/dense-word-vectors";
export { evaluateSimilarity, type SimilarityScores, type WordPair } from "./vectors/similarity-evaluation";
export { exportWord2vec } from "./vectors/word2vec-export";
export { importWord2vec } from "./vectors/word2vec-import";
