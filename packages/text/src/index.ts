export { BpeTokenizer } from "./bpe/bpe-tokenizer";
export { evaluateTokenizer, type TokenizerEvaluation } from "./bpe/evaluation";
export { exportTokenizerJson } from "./bpe/tokenizer-json/export";
export { importTokenizerJson } from "./bpe/tokenizer-json/import";
export { type BpeOptions, bpeOptions } from "./bpe/training/options";
export { trainBpe } from "./bpe/training/train";
export * from "./distance";
export { Eliza, type ElizaReply } from "./eliza/eliza";
export { LISTENER_SCRIPT } from "./eliza/listener";
export * from "./fst";
export * from "./lemmas";
export { decodeTokenizer, tokenizerLoaders } from "./loaders";
export * from "./morphology";
export { isNumber, RARE_TOKEN } from "./normalization/classes";
export { normalize } from "./normalization/normalize";
export { Cascade, cascadeOptions, parseSubstitutions, type Substitution } from "./patterns/cascade";
export type { DetectionScores } from "./patterns/detection-scores";
export { extract, type Extraction, type ExtractionKind, extractionKinds } from "./patterns/extract";
export { type Match, Pattern } from "./patterns/pattern";
export { checkPatternExample, type PatternExample, type PatternScores, scorePattern } from "./patterns/score";
export * from "./phrases";
export { encodeCorpus, type EncodingOptions } from "./preprocessing/encode-corpus";
export { type Preprocessing, preprocessingOptions, tokenOptions } from "./preprocessing/options";
export type { EncoderPool } from "./preprocessing/parallel-encoder";
export { checkCorpus, checkedPassages } from "./preprocessing/passages";
export { preprocessorFromSaved } from "./preprocessing/load";
export { Preprocessor } from "./preprocessing/preprocessor";
export { redact, replacePrivate } from "./preprocessing/redact";
export { noteUnredacted } from "./preprocessing/unredacted";
export { type BoundaryScores, evaluateSentences } from "./sentences/evaluate";
export { parseParagraphs } from "./sentences/gold";
export { decodeSentenceModel, sentenceLoaders, SentenceModel } from "./sentences/model";
export type { Sentence } from "./sentences/scan";
export { SentenceSplitter, type SplitOptions, splitOptions, splitSentences } from "./sentences/splitter";
export { type SentenceOptions, sentenceOptions, trainSentences } from "./sentences/train";
export {
  type CorpusStatistics,
  countCorpus,
  type CountOptions,
  countOptions,
  frequencyOptions,
} from "./statistics/count";
export { addStemmer, type SnowballLanguage, stem, type StemmerName, stemmerOption } from "./stems/stem";
export type { Scanner } from "./tokenizers/scanner";
export { scanners, type Token, tokenize, type TokenizerName, tokenizerOptions } from "./tokenizers/tokenize";
