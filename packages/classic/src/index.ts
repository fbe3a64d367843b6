export { type Candidate, classicCandidates } from "./auto/candidates";
export { type AutoOptions, autoOptions, trainAuto } from "./auto/train";
export type { FeatureBlock } from "./features/block";
export { FeatureLearner } from "./features/learning/feature-learner";
export { Featurizer } from "./features/featurizer";
export {
  type FeatureFunction,
  type FeatureModel,
  featureOptions,
  type FeatureSettings,
  type Lexicon,
} from "./features/options";
export type { ClassWeights } from "./linear/class-weights";
export { compressClassifier, compressOptions } from "./linear/compress";
export {
  type LabelledMatrix,
  type LinearFit,
  type LinearLearner,
  type LinearParameters,
  type LinearTask,
  scoreColumns,
  type Targets,
} from "./linear/learner";
export { LinearClassifier } from "./linear/linear-classifier";
export { type ClassifierOptions, linearOptions, withDefaults } from "./linear/options";
export { trainLinearClassifier } from "./linear/train";
export { classifierLoaders, decodeClassifier } from "./linear/loaders";
export { embeddedParts } from "./linear/embedded-parts";
export { decodeWordVectors, vectorLoaders } from "./loaders";
export { type NaiveBayesOptions, naiveBayesOptions, trainNaiveBayes } from "./naive-bayes/train";
export { NgramModel, ngramLoaders } from "./ngram/model/ngram-model";
export type { NgramRows } from "./ngram/model/rows";
export type { NgramState } from "./ngram/model/trie";
export { type NgramOptions, ngramOptions } from "./ngram/options";
export { trainNgram } from "./ngram/train";
export { type PerceptronOptions, perceptronOptions, trainPerceptron } from "./perceptron/train";
export { type SvmOptions, svmOptions, trainSvm } from "./svm/train";
export {
  type Analogy,
  type AnalogyOptions,
  analogyOptions,
  type AnalogyScores,
  evaluateAnalogies,
} from "./vectors/analogy-evaluation";
export { type CharNgramRows, type CharNgrams, charNgramBuckets } from "./vectors/char-ngrams";
export { type DenseExtras, DenseWordVectors } from "./vectors/dense-word-vectors";
export type { TermWeighting } from "./vectors/document-vectors";
export { type ContextWeight, SparseWordVectors } from "./vectors/sparse-word-vectors";
export { evaluateSimilarity, type SimilarityScores, type WordPair } from "./vectors/similarity-evaluation";
export { exportWord2vec } from "./vectors/files/export";
export { importWord2vec, type VectorImportOptions, vectorImportOptions } from "./vectors/files/import";
export type { Misspelling } from "./spelling/errors/rule";
export * from "./spelling/evaluate";
export * from "./spelling/options";
export { decodeSpeller, Speller, spellerLoaders } from "./spelling/speller";
export type { Suggestion } from "./spelling/suggestions";
export type { CorrectedText, Finding } from "./spelling/text/corrector";
export type { Proofreader } from "./spelling/text/proofreader";
export { trainSpeller } from "./spelling/train";
export * from "./language";
export { exportArpa } from "./ngram/arpa/export";
export { importArpa } from "./ngram/arpa/import";
export * from "./vectors/training";
export * from "./vectors/cooccurrence";
export { type LsaOptions, lsaOptions } from "./vectors/lsa/options";
export { trainLsa } from "./vectors/lsa/train";
export { type PpmiOptions, ppmiOptions, trainPpmi } from "./vectors/ppmi/train";
