export { indices, IntList, withRoom } from "./arrays/growth";
export { allFinite, argmax, topIndices } from "./arrays/ranking";
export { columnFrequencies, type SparseMatrix, SparseMatrixBuilder } from "./arrays/sparse-matrix";
export { type BlockStore, MemoryBlockStore } from "./corpus/block-store";
export { BLOCK_LENGTH, type Corpus, CorpusBuilder, SENTENCE_END } from "./corpus/corpus";
export { classificationOf, decide } from "./decision";
export { denseMatrix } from "./dense-matrix";
export * from "./errors";
export { checkedExample, isDocument, isField, labelsOf } from "./examples";
export type { Confusion, ConfusionCell } from "./metrics/confusion";
export { type ClassifierEvaluation, evaluateClassifier, type EvaluationOptions } from "./metrics/evaluate";
export { labelFinder, labelKey, tidyLabel } from "./metrics/label-finder";
export type { Overlap } from "./metrics/overlap";
export { type ClassificationReport, scorePredictions } from "./metrics/report";
export type { ClassScores, Scores } from "./metrics/scores";
export { Checksum } from "./model-file/checksum";
export { datasheetOptions, splitNotes } from "./model-file/datasheet";
export { decodeModel, encodeModel, type Loaders } from "./model-file/model-file";
export {
  type Arrays,
  savedArray,
  type SavedModel,
  type StreamedArray,
  type StreamedModel,
} from "./model-file/saved-model";
export { packNumbers, unpackNumbers } from "./model-file/packed-numbers";
export { MAX_FILE_BYTES } from "./model-file/safetensors";
export type * from "./models";
export * from "./options";
export { Random, randomAt } from "./random";
export { type Checkpointing, checkpointOptions } from "./training/checkpoint";
export { checkControls } from "./training/controls";
export type { EpochHistory } from "./training/history";
export { type FloatArrays, runSteps, type StepLearner, type StepTrainee } from "./training/steps";
export {
  diverged,
  runTraining,
  type Schedule,
  type Trainee,
  type TrainingRun,
  worseThanGuessing,
} from "./training/loop";
export { type Controls, type ProgressEvent, ProgressMeter } from "./training/progress";
export { decodeUtf8, encodeUtf8, Utf8Buffer } from "./utf8";
export type { Metric, PairedTest } from "./validation/bootstrap";
export * from "./validation/compare";
export {
  type ClassifierTrainer,
  crossValidate,
  type CrossValidation,
  type CrossValidationOptions,
} from "./validation/cross-validate";
export { relatedSets } from "./validation/relations";
export { assignFolds } from "./validation/folds";
export { holdOut } from "./validation/hold-out";
export { StringTable, UNKNOWN } from "./vocabulary/string-table";
export { Vocabulary, type VocabularyOptions, wordsFromSaved, wordsToArrays } from "./vocabulary/vocabulary";
export { Arena, CACHE_LINE, MAX_PAGES, roundUp, VECTOR_BYTES } from "./wasm/arena";
export { kernelBytes } from "./wasm/kernel-bytes";
export { serveTeam, Team } from "./wasm/team";
export { runTasks, type WorkerPool } from "./worker-pool";
export type * from "./language-model";
export type * from "./tagger";
